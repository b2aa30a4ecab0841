import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Repository } from "../../change/repository.ts";
import type { Environment } from "../../environment.ts";
import { QuorumError } from "../../errors.ts";
import { HOSTS } from "../hosts.ts";
import { ownPaths, type Words, wordsOf } from "../own-command.ts";
import { hasOlderGate, withHook, withoutHook } from "./agent-settings.ts";
import { editFile } from "./hook-file.ts";
import { locate, type Target } from "./locate.ts";
import { withHookLines, withoutHookLines } from "./pre-commit-script.ts";
import { writeStamp } from "./stamp.ts";

export type Installation = Readonly<{ path: string; changed: boolean; notes: readonly string[] }>;

/** Far above Quorum's usual timeout, which a project may raise after the hook is installed. */
const MIN_HOST_TIMEOUT = 600;

/** `timeout` is Quorum's own, in seconds. */
export async function install(target: Target, timeout: number): Promise<Installation> {
  const { path, sharedBy } = await locate(target);
  const { words, notes } = launcherFor(target.env, sharedBy);
  if (target.name === "git") {
    refuseDisabledHook(path);
    const changed = await editFile(path, (text) => withHookLines(text, path, preCommitLines(words)), 0o755);
    return { path, changed, notes };
  }

  const file = { host: HOSTS[target.name], path };
  const timeoutSeconds = Math.max(MIN_HOST_TIMEOUT, Math.ceil(timeout) + 60);
  // Should an upgrade move Node or Quorum, the one on the PATH takes over. Windows PowerShell has no `||`.
  const programs = [...(words ? [words.join(" ")] : []), "quorum"].slice(0, process.platform === "win32" ? 1 : 2);
  let hasOlder = false;
  const changed = await editFile(path, (text) => {
    hasOlder = hasOlderGate(text ?? "", file);
    return withHook(text, file, (added) => {
      const calls = programs.map(
        (program) => `${program} hook ${target.name} ${writeStamp({ timeoutSeconds, added })}`,
      );
      return { type: "command", command: calls.join(" || "), ...file.host.fields(timeoutSeconds) };
    });
  });
  const older =
    "claude-code-reviewer's hook is there too, so each commit is reviewed twice. Remove it with `claude-code-reviewer teardown`; Quorum reads its settings.";
  return { path, changed, notes: [...(changed ? [file.host.nextStep] : []), ...(hasOlder ? [older] : []), ...notes] };
}

export async function uninstall(target: Target): Promise<Installation> {
  const { name } = target;
  const { path } = await locate(target);
  const changed = await editFile(path, (text) =>
    name === "git" ? withoutHookLines(text) : withoutHook(text, { host: HOSTS[name], path }),
  );
  return { path, changed, notes: [] };
}

/** How a hook starts Quorum: Node and the script, as shell words. Without them, by its name on the PATH. */
function launcherFor(env: Environment, sharedBy: Repository | undefined): { words?: Words; notes: string[] } {
  const paths = ownPaths(env);
  if (sharedBy && paths.isOnPath) return { notes: ["Everyone who uses this file needs `quorum` on their PATH."] };
  const dependency = "node_modules/quorum-review/dist/quorum.cjs";
  if (sharedBy && existsSync(join(sharedBy.root, dependency))) {
    return { words: ["node", `"$(git rev-parse --show-toplevel)/${dependency}"`], notes: [] };
  }
  const install = "Put `quorum` on your PATH as its README says, then run this again";
  const notes = [
    ...(/[\\/]_npx[\\/]/.test(paths.script)
      ? [`This copy of Quorum is in the cache of npx, which may be emptied. ${install}.`]
      : []),
    ...(sharedBy ? [`The hook names paths of this machine. ${install} before you commit the file.`] : []),
  ];
  return { words: wordsOf(paths), notes };
}

/** A Quorum that was uninstalled must not stop every commit. */
const preCommitLines = (words: Words | undefined): string[] => [
  ...(words
    ? [`if command -v ${words[0]} >/dev/null && [ -f ${words[1]} ]; then ${words.join(" ")} hook git || exit 1`]
    : []),
  `${words ? "elif" : "if"} command -v quorum >/dev/null; then quorum hook git || exit 1`,
  'else echo "Quorum is not installed, so this commit was NOT reviewed." >&2; fi',
];

function refuseDisabledHook(path: string): void {
  const mode = statSync(path, { throwIfNoEntry: false })?.mode;
  if (mode === undefined || mode & 0o100 || process.platform === "win32" || path.includes(".husky")) return;
  throw new QuorumError(
    `${path} is not executable, so git does not run it.`,
    "Make it executable or remove it, then try again.",
  );
}
