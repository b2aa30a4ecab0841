import { variable } from "../base/environment.ts";
import { findProgram } from "../base/files/find-program.ts";
import type { Configuration } from "../settings/load-settings.ts";
import { API_KINDS, PROVIDERS } from "../settings/providers.ts";
import { OFFERED_IN_DOTENV } from "../settings/replaced-tools/code-sage.ts";
import { AGENTS } from "./agents/agents.ts";
import { AGENT_KINDS, parseSeat } from "./kinds.ts";
import type { Seat } from "./reviewer.ts";

/** A kind of reviewer whose key or program is on this machine. */
export type Found = Readonly<{
  seat: Seat;
  /** Where it was found, for people. */
  evidence: string;
  /** A key that was meant for Quorum. Anything else is seated only when the user says so. */
  isOffered: boolean;
  /** Why it would fail, and what to do instead. */
  problem?: string | undefined;
}>;

export function findKeys({ env, fromDotenv }: Configuration): Found[] {
  return API_KINDS.flatMap((kind) => {
    const name = PROVIDERS[kind].keyVariables.find((name) => variable(env, name));
    if (!name) return [];
    const isInDotenv = fromDotenv.has(name);
    const evidence = `${name} in ${isInDotenv ? ".env" : "the environment"}`;
    return [{ seat: parseSeat(kind), evidence, isOffered: !isInDotenv || name === OFFERED_IN_DOTENV }];
  });
}

/** Looks along the PATH, and starts nothing. */
export async function findAgents({ env, cwd }: Configuration): Promise<Found[]> {
  const found = AGENT_KINDS.map(async (kind): Promise<Found[]> => {
    const { program, whyUnusable } = AGENTS[kind];
    const path = findProgram(program, env, cwd);
    return path ? [{ seat: parseSeat(kind), evidence: path, isOffered: false, problem: await whyUnusable?.(env) }] : [];
  });
  return (await Promise.all(found)).flat();
}
