import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import { forEachChild, parse, type SyntaxNode } from "unbash";
import { unique, uniqueBy } from "../../../base/collections.ts";
import { listOf } from "../../../base/text/text.ts";
import { openRepository } from "../../../git/repository.ts";
import { GATE_NAMES, HOSTS } from "../hook/agents.ts";
import { withLinksResolved } from "../hook/links.ts";
import { installedHooks } from "./agent-settings.ts";
import { continueHooksOf } from "./git-hooks.ts";
import { callsHook, hookLinesOf } from "./hook-script.ts";
import { type AgentTarget, gitHookOf, locate, locateSkill, type Target } from "./locate.ts";
import { addedFor, readServer } from "./mcp/server-entry.ts";
import { PARTS, type Part, partsOf } from "./parts.ts";
import { sharedHookFolders, whyShared } from "./shared-hooks.ts";
import { readStamp } from "./stamp.ts";

export type InstalledGate = Readonly<{
  name: Target["name"];
  part: Part;
  path: string;
  /** The command that removes it, or null for what someone wrote by hand. */
  teardown: string | null;
  /** What is wrong with it, and the command that mends that. */
  problem?: string | undefined;
}>;

type Place = Pick<Target, "cwd" | "env">;

/**
 * Where each part is installed, for the user and for this repository. A file that cannot be read holds none.
 * `timeout` is Quorum's own, in seconds.
 */
export async function findGates(place: Place, timeout = 0): Promise<InstalledGate[]> {
  const searches = GATE_NAMES.flatMap((name) =>
    partsOf(name).flatMap((part) =>
      name === "git"
        ? gitGates({ ...place, name, part, project: false })
        : [false, true].map((project) => agentGates({ ...place, name, part, project }, timeout)),
    ),
  );
  const gates = (await Promise.all(searches.map((search) => search.catch(() => [])))).flat();
  // The home folder may be the repository.
  return uniqueBy(gates, ({ part, path }) => `${part} ${withLinksResolved(path)}`);
}

/** The arguments of `setup` and `teardown`. */
const argumentsFor = ({ name, part, project }: Target): string =>
  [name, part !== "commit" && PARTS[part].flag, project && "--project"].filter(Boolean).join(" ");

const gateOf = (target: Target, path: string, causes: readonly string[]): InstalledGate => ({
  name: target.name,
  part: target.part,
  path,
  teardown: `quorum teardown ${argumentsFor(target)}`,
  problem: causes.length > 0 ? `It ${listOf(causes)}: run \`quorum setup ${argumentsFor(target)}\` again.` : undefined,
});

/** Node or Quorum may have moved since the hook was written. */
const goneAmong = (words: readonly string[]): string[] =>
  unique(words)
    .filter((path) => isAbsolute(path) && path !== "/dev/null" && !existsSync(path))
    .map((path) => `starts ${path}, which is gone`);

function goneFiles(command: string): string[] {
  const words: string[] = [];
  const collect = (node: SyntaxNode): void => {
    if (node.type === "Word") words.push(node.value);
    else forEachChild(node, collect);
  };
  collect(parse(Buffer.from(command, "latin1").toString()));
  return goneAmong(words);
}

async function agentGates(target: AgentTarget, timeout: number): Promise<InstalledGate[]> {
  const { name, part } = target;
  const { path } = await locate(target);
  const text = await readFile(path, "latin1");
  if (part === "mcp") return serverIn(text, path, target);
  const hooks = installedHooks(text, { host: HOSTS[name], path, part: part === "stop" ? part : "commit" });
  const command = hooks[0]?.command;
  if (command === undefined) return [];
  const needed: readonly string[] = part === "stop" ? [] : HOSTS[name].tools;
  const missed = needed.filter((tool) => !hooks.some(({ tools }) => tools.includes(tool)));
  const isTooShort = (readStamp(command)?.timeoutSeconds ?? Number.POSITIVE_INFINITY) <= timeout;
  const causes = [
    ...missed.map((tool) => `does not see the ${tool} tool`),
    ...(isTooShort ? ["is ended before Quorum's `timeout`"] : []),
    ...goneFiles(command),
  ];
  return [gateOf(target, path, causes)];
}

async function serverIn(text: string, path: string, target: AgentTarget): Promise<InstalledGate[]> {
  const server = readServer(text, path);
  if (!server) return [];
  if (!addedFor(server)) return [{ ...gateOf(target, path, []), teardown: null }];
  const lacksSkill = existsSync(await locateSkill(target)) ? [] : ["has lost its skill"];
  return [gateOf(target, path, [...goneAmong([server.command, server.args].flat().map(String)), ...lacksSkill])];
}

const readHook = (path: string): Promise<string> => readFile(path, "latin1").catch(() => "");

async function gitGates(target: Target): Promise<InstalledGate[]> {
  const { cwd, env, part } = target;
  const repo = await openRepository(cwd, env).catch(() => undefined);
  const shared = await sharedHookFolders({ root: cwd, env }, repo);
  const own = repo ? [(await locate(target)).path] : [];

  async function gateAt(path: string): Promise<InstalledGate[]> {
    const text = await readHook(path);
    const lines = hookLinesOf(text);
    const gate = gateOf(target, path, []);
    if (!lines) return callsHook(text) ? [{ ...gate, teardown: null }] : [];
    if (whyShared(path, repo, shared)) {
      const problem = `Every repository that uses this hook has its commits sent for review: remove it with \`${gate.teardown}\`.`;
      return [{ ...gate, problem }];
    }
    const causes = goneFiles(lines);
    for (const hook of part === "commit" ? continueHooksOf(path) : []) {
      if (!callsHook(await readHook(hook.path))) causes.push(`does not see \`${hook.command}\``);
    }
    return [gateOf(target, path, causes)];
  }
  return (await Promise.all([...own, ...shared.map((folder) => join(folder, gitHookOf(part)))].map(gateAt))).flat();
}
