import { existsSync, readdirSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { type Environment, variable } from "../../../base/environment.ts";
import { messageOf } from "../../../base/errors.ts";
import { findProgram } from "../../../base/files/find-program.ts";
import { sha256 } from "../../../base/hash.ts";
import { createFetch } from "../../../base/http.ts";
import type { Log } from "../../../base/log.ts";
import type { Configuration } from "../../../settings/load-settings.ts";
import { AGENTS, type AgentKind } from "../../agents/agents.ts";
import { complaintOf } from "../../program-failure.ts";
import { runProgram } from "../../run-program.ts";
import { bareEnvironment } from "../bare-environment.ts";
import { AGY_ARCHIVES, AGY_VERSION, type Archive } from "./agy-release.ts";

/** Where the agent is, and the variables that it needs to start. */
export type Installed = Readonly<{ program?: string | undefined; env?: Environment }>;

const INSTALL_TIMEOUT_MS = 600_000;

/** Finds the agent, or installs it into `folder`. If neither works, its review fails as that of a missing program. */
export async function findOrInstall(
  kind: AgentKind,
  named: string | undefined,
  config: Configuration,
  folder: string,
  log: Log,
): Promise<Installed> {
  const { title, program, install } = AGENTS[kind];
  const found = findProgram(named ?? program, config.env, config.cwd);
  // Whoever names a program of their own wants that one.
  if (found || !config.settings.installCliTools || (named && named !== program)) return { program: found ?? named };
  try {
    await mkdir(folder, { recursive: true });
    if ("npm" in install)
      return await installPackage(`${install.npm}@${install.version}`, program, config, folder, log);
    const archive = kind === "agy" && AGY_ARCHIVES[`${process.platform}-${process.arch}`];
    if (!archive) throw new Error("Quorum has no pinned build of it for this runner.");
    log.info(`Installing ${title} ${AGY_VERSION}.`);
    return { program: await installArchive(archive, config.env, folder) };
  } catch (error) {
    log.warn(`Cannot install ${title}: ${messageOf(error)} Install it in an earlier step.`);
    return {};
  }
}

async function mustRun(program: string, args: readonly string[], cwd: string, env: Environment): Promise<void> {
  const signal = AbortSignal.timeout(INSTALL_TIMEOUT_MS);
  const { ending, code, stderr } = await runProgram({ program, args, cwd, env, signal });
  if (ending === "missing") throw new Error(`\`${program}\` is not on the PATH.`);
  if (code !== 0) throw new Error(`\`${program}\` failed. ${complaintOf(stderr, env)}`);
}

/** Outside the checkout, so that the reviewed repository's `.npmrc` cannot choose the registry. The runner's own can. */
async function installPackage(
  spec: string,
  name: string,
  config: Configuration,
  folder: string,
  log: Log,
): Promise<Installed> {
  log.info(`Installing ${spec}.`);
  const node = findNode(config, log);
  const PATH = [node, config.env.PATH].filter(Boolean).join(delimiter);
  const env = {
    ...bareEnvironment(config.env, folder),
    ...(node ? { PATH } : {}),
    npm_config_userconfig: join(homedir(), ".npmrc"),
  };
  await mustRun("npm", ["install", "--global", "--prefix", folder, "--no-audit", "--no-fund", spec], folder, env);
  // Windows has no `bin` below the prefix.
  const places = [join(folder, "bin"), folder, PATH].join(delimiter);
  const program = findProgram(name, { ...env, PATH: places }, folder);
  if (!program) throw new Error(`The package holds no \`${name}\`.`);
  return { program, env: node ? { PATH } : {} };
}

/** The folder of the newest Node.js in the runner's tool cache that `node-version` allows. */
function findNode({ settings: { nodeVersion }, env }: Configuration, log: Log): string | undefined {
  if (!nodeVersion) return undefined;
  const cache = variable(env, "RUNNER_TOOL_CACHE");
  const versions = cache && existsSync(join(cache, "node")) ? readdirSync(join(cache, "node")) : [];
  const newest = versions
    .filter((version) => `${version}.`.startsWith(`${nodeVersion.replace(/^v|(\.x)+$/g, "")}.`))
    .sort((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .at(-1);
  if (cache && newest) return join(cache, "node", newest, process.arch, process.platform === "win32" ? "" : "bin");
  log.info(`The runner's tool cache has no Node.js ${nodeVersion}, so the one on the PATH is used.`);
  return undefined;
}

export async function installArchive(archive: Archive, env: Environment, folder: string): Promise<string> {
  const response = await createFetch(env)(archive.url, { signal: AbortSignal.timeout(INSTALL_TIMEOUT_MS) }).catch(
    (error) => Promise.reject(new Error(`${archive.url} is out of reach (${messageOf(error.cause ?? error)}).`)),
  );
  if (!response.ok) throw new Error(`${archive.url} answered ${response.status}.`);
  const bytes = Buffer.from(await response.arrayBuffer());
  if (sha256(bytes) !== archive.sha256) {
    throw new Error(`${archive.url} does not have the pinned checksum.`);
  }
  await writeFile(join(folder, "archive.tar.gz"), bytes);
  await mustRun("tar", ["-xzf", "archive.tar.gz", archive.member], folder, bareEnvironment(env, folder));
  return join(folder, archive.member);
}
