import { type Environment, variable } from "../../base/environment.ts";
import { listOf } from "../../base/text/text.ts";
import { readReply } from "../../review/reply/read-reply.ts";
import { REPLY_SCHEMA } from "../../review/reply/schema.ts";
import { describeReach } from "../../reviewers/agents/agent-reviewer.ts";
import { AGENTS, installCommand } from "../../reviewers/agents/agents.ts";
import { type Found, findAgents, findKeys } from "../../reviewers/find-reviewers.ts";
import { AGENT_KINDS, isAgentKind, isApiKind, needsModel, parseSeat, vendorOf } from "../../reviewers/kinds.ts";
import { openReviewer } from "../../reviewers/open-reviewer.ts";
import type { Seat } from "../../reviewers/reviewer.ts";
import { isEnoughToExplore } from "../../settings/effort.ts";
import type { Configuration } from "../../settings/load-settings.ts";
import { API_KINDS, type ApiKind, givenUrlVariable, lacksKey, PROVIDERS } from "../../settings/providers.ts";

export type KindState = Readonly<{ kind: string; found: boolean; evidence: string | null; nextStep: string | null }>;

export type Trial = Readonly<{
  name: string;
  vendor: string;
  status: "ok" | "failed";
  reason: string | null;
  /** What else to know of an answer, such as that the backup model gave it. */
  notice?: string | undefined;
  /** What it can read in a review. Null if it cannot be started. */
  reads: string | null;
  ms: number;
}>;

/** A tiny question should not take as long as a review may. */
const TRIAL_SECONDS = 90;

const QUESTION = {
  instructions:
    'Review the change. Reply with JSON alone: {"findings": [], "summary": "one sentence"}, unless it has a defect.',
  prompt: "greeting.txt gains one line:\n\n+Hello, world.",
  schema: REPLY_SCHEMA,
};

/** The variable that says where a kind's endpoint is, if one is set. */
const placeOf = (kind: ApiKind, env: Environment): string | undefined =>
  givenUrlVariable(kind, env) ?? PROVIDERS[kind].placeVariables?.find((name) => variable(env, name));

function missingVariables(kind: ApiKind, env: Environment): string[] {
  const { keyVariables, signInVariables, requiredVariable } = PROVIDERS[kind];
  const key = `${keyVariables[0]}${signInVariables ? " (or access keys)" : ""}`;
  return [
    ...(lacksKey(kind, env) ? [key] : []),
    ...(requiredVariable && !placeOf(kind, env) ? [requiredVariable] : []),
  ];
}

/** The kinds that have all they need without a key of their own, as with an open endpoint or a cloud's sign-in. */
const findKeyless = ({ env }: Configuration): Found[] =>
  API_KINDS.flatMap((kind) => {
    const name = missingVariables(kind, env).length === 0 && placeOf(kind, env);
    return name ? { seat: parseSeat(kind), evidence: `${name} is set`, isOffered: false } : [];
  });

function howToAdd(kind: string, env: Environment): string {
  if (isAgentKind(kind)) return `Install it with \`${installCommand(AGENTS[kind])}\`.`;
  if (!isApiKind(kind)) return "Name `command:PROGRAM ARGUMENTS`.";
  const { vendor, isLocal, defaultModel } = PROVIDERS[kind];
  const step = isLocal ? `Start ${vendor}` : `Set ${listOf(missingVariables(kind, env))}`;
  return defaultModel ? `${step}.` : `${step}, and name \`${kind}:MODEL\`.`;
}

/** Every kind of reviewer: whether its key or program is here, and what would put it to use. */
export async function surveyKinds(config: Configuration, seats: readonly Seat[]): Promise<KindState[]> {
  const all = [...findKeys(config), ...findKeyless(config), ...(await findAgents(config))];
  return [...API_KINDS, ...AGENT_KINDS, "command"].map((kind) => {
    const found = all.find(({ seat }) => seat.kind === kind);
    if (!found) return { kind, found: false, evidence: null, nextStep: howToAdd(kind, config.env) };
    const tryIt = `Try it with \`quorum doctor --reviewer ${kind}${needsModel(found.seat) ? ":MODEL" : ""}\`.`;
    const nextStep = found.problem ?? (seats.some((seat) => seat.kind === kind) ? null : tryIt);
    return { kind, found: true, evidence: found.evidence, nextStep };
  });
}

async function reachOf(seat: Seat, { settings, env, cwd }: Configuration): Promise<string | null> {
  const { effort, explore } = settings;
  if (seat.kind === "command") return "the prompt, and whatever you can: it runs as you, in your folder";
  if (!explore) return "the prompt alone: `explore` is off";
  if (!isEnoughToExplore(effort)) return "the prompt alone: `effort` is below medium";
  if (!isAgentKind(seat.kind)) return "the prompt, and the reviewed tree through Quorum's read-only tools";
  return describeReach(seat, { env: { ...env, ...seat.env }, cwd, effort }).catch(() => null);
}

/** Really asks the reviewer, about a made-up change that holds nothing of the repository. */
export async function tryReviewer(seat: Seat, config: Configuration): Promise<Trial> {
  const { settings, env, cwd, origins } = config;
  const seconds = origins.has("timeout") ? settings.timeout : TRIAL_SECONDS;
  const started = performance.now();
  const reviewer = await openReviewer(seat, {
    env,
    cwd,
    effort: settings.effort,
    maxCost: settings.maxCost,
    prices: settings.price,
  });
  const answer = await reviewer.ask({ ...QUESTION, signal: AbortSignal.timeout(Math.ceil(seconds * 1000)) });
  await reviewer.close?.();
  const ms = Math.round(performance.now() - started);

  const reading = "failure" in answer ? { failure: answer.failure.reason } : readReply(answer.text);
  const reason = "failure" in reading ? reading.failure : null;
  const notice = "text" in answer ? answer.notice : undefined;
  const status = reason === null ? "ok" : "failed";
  return { name: seat.name, vendor: vendorOf(seat), status, reason, notice, reads: await reachOf(seat, config), ms };
}
