import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../../../base/environment.ts";
import { QuorumError } from "../../../base/errors.ts";
import { openRepository, type Repository } from "../../../git/repository.ts";
import { HOSTS } from "../hook/agents.ts";
import { withLinksResolved } from "../hook/links.ts";
import { ownPaths, type Words, wordsOf } from "../own-command.ts";
import { hasClaudeCodeReviewer, type SettingsFile, withHook, withoutHook } from "./agent-settings.ts";
import { findGates } from "./find-gates.ts";
import { installGitHooks, refuseCommonScript, uninstallGitHooks } from "./git-hooks.ts";
import { editFile } from "./hook-file.ts";
import { type AgentTarget, locate, locateSkill, type Target } from "./locate.ts";
import { installServer, uninstallServer } from "./mcp/install-server.ts";
import { isWithin, sharedHookFolders, whyShared } from "./shared-hooks.ts";
import { writeStamp } from "./stamp.ts";

export type Installation = Readonly<{ path: string; changed: boolean; notes: readonly string[] }>;

/** Far above Quorum's usual timeout, which a project may raise after the hook is installed. */
const MIN_HOST_TIMEOUT = 600;

/** `timeout` is Quorum's own, in seconds. */
export async function install(target: Target, timeout: number): Promise<Installation> {
  const { path, sharedBy } = await locate(target);
  const { words, argv, notes } = launcherFor(target.env, sharedBy);
  const { name, part } = target;
  if (name === "git") {
    if (part === "push") refuseCommonScript(path);
    const repo = await openRepository(target.cwd, target.env);
    const sharedFolders = await sharedHookFolders(repo, repo);
    const result = await installGitHooks(path, part, words, (hook) => {
      const shared = whyShared(hook, repo, sharedFolders);
      if (shared)
        throw new QuorumError(`${shared.cause}, and their code would be sent.`, `${shared.nextStep}. Then try again.`);
    });
    return { path, changed: result.changed, notes: [...result.notes, ...notes] };
  }
  if (sharedBy) await refuseSharedSettings(target, path, sharedBy);

  if (part === "mcp") {
    if (sharedBy) await refuseSharedSettings(target, await locateSkill({ ...target, name }), sharedBy);
    const { changed, notes: own } = await installServer({ ...target, name }, path, argv);
    return { path, changed, notes: [...own, ...(changed ? ["Restart any session that is open."] : []), ...notes] };
  }

  const file = settingsFile({ ...target, name }, path);
  const timeoutSeconds = Math.max(MIN_HOST_TIMEOUT, Math.ceil(timeout) + 60);
  // Should an upgrade move Node or Quorum, the one on the PATH takes over. Windows PowerShell has no `||`.
  const programs = [...(words ? [words.join(" ")] : []), "quorum"].slice(0, process.platform === "win32" ? 1 : 2);
  let isReviewedTwice = false;
  const changed = await editFile(path, (text) => {
    isReviewedTwice = hasClaudeCodeReviewer(text ?? "", file);
    return withHook(text, file, (added, tool, addedVersion) => {
      const calls = programs.map(
        (program) => `${program} hook ${target.name} ${writeStamp({ timeoutSeconds, added, addedVersion })}`,
      );
      return { type: "command", command: calls.join(" || "), ...file.host.fields(timeoutSeconds, tool) };
    });
  });
  const twice =
    "claude-code-reviewer's hook is there too, so each commit is reviewed twice. Remove it with `claude-code-reviewer teardown`; Quorum reads its settings.";
  return {
    path,
    changed,
    notes: [...(changed ? [file.host.nextStep] : []), ...(isReviewedTwice ? [twice] : []), ...notes],
  };
}

const settingsFile = ({ name, part }: AgentTarget, path: string): SettingsFile => ({
  host: HOSTS[name],
  path,
  part: part === "stop" ? part : "commit",
});

/** `--project` must not reach other repositories, through a link or because the repository is the home folder. */
async function refuseSharedSettings(target: Target, path: string, repo: Repository): Promise<void> {
  const user = await locate({ ...target, project: false }).catch(() => undefined);
  if (isWithin(repo.root, path) && !(user && isWithin(user.path, path))) return;
  throw new QuorumError(
    `${withLinksResolved(path)} holds settings for more than this repository, so other code would be sent too.`,
    "Give the repository a settings file of its own, or leave out --project to gate every repository.",
  );
}

/** The files that held the part, or else the one where it would be. */
export async function uninstall(target: Target): Promise<{ paths: string[]; changed: boolean }> {
  const { name, part, cwd, env } = target;
  if (name !== "git") {
    const { path } = await locate(target);
    const file = settingsFile({ ...target, name }, path);
    const removal =
      part === "mcp" ? uninstallServer({ ...target, name }, path) : editFile(path, (text) => withoutHook(text, file));
    return { paths: [path], changed: await removal };
  }
  // A hook in a shared folder can be removed from anywhere, also from outside a repository.
  const found = (await findGates({ cwd, env }))
    .filter((gate) => gate.name === "git" && gate.part === part)
    .map(({ path }) => path);
  const paths = found.length > 0 ? found : [(await locate(target)).path];
  const removed: string[] = [];
  for (const path of paths) if (await uninstallGitHooks(path, part)) removed.push(path);
  return removed.length > 0 ? { paths: removed, changed: true } : { paths, changed: false };
}

/** `words`: Node and the script, for a shell; without them a hook goes by the name on the PATH. `argv` needs no shell. */
type Launcher = Readonly<{ words?: Words; argv: readonly string[]; notes: readonly string[] }>;

function launcherFor(env: Environment, sharedBy: Repository | undefined): Launcher {
  const paths = ownPaths(env);
  if (sharedBy && paths.isOnPath)
    return { argv: ["quorum"], notes: ["Everyone who uses this file needs `quorum` on their PATH."] };
  const dependency = "node_modules/quorum-review/dist/quorum.cjs";
  if (sharedBy && existsSync(join(sharedBy.root, dependency))) {
    return {
      words: ["node", `"$(git rev-parse --show-toplevel)/${dependency}"`],
      argv: ["node", dependency],
      notes: [],
    };
  }
  const install = "Put `quorum` on your PATH as its README says, then run this again";
  const notes = [
    ...(/[\\/]_npx[\\/]/.test(paths.script)
      ? [`This copy of Quorum is in the cache of npx, which may be emptied. ${install}.`]
      : []),
    ...(sharedBy ? [`The hook names paths of this machine. ${install} before you commit the file.`] : []),
  ];
  return { words: wordsOf(paths), argv: [paths.node, paths.script], notes };
}
