import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, QuorumError } from "../../../base/errors.ts";
import { withLinksResolved } from "../hook/links.ts";
import type { Words } from "../own-command.ts";
import { editFile } from "./hook-file.ts";
import { withHookLines, withoutHookLines } from "./hook-script.ts";

type ContinueHook = Readonly<{ name: string; command: string; condition: string }>;

/**
 * Git runs `pre-commit` when a merge, cherry-pick or revert is continued, but not for these two. Their hooks also run
 * for each commit that applies cleanly, so the condition, in shell, picks out the ones that someone has resolved.
 */
const CONTINUE_HOOKS: readonly ContinueHook[] = [
  {
    name: "prepare-commit-msg",
    command: "git rebase --continue",
    // Older versions of git name the action without the "(continue)".
    condition: 'case "$GIT_REFLOG_ACTION" in rebase | *"(continue)") true ;; *) false ;; esac',
  },
  {
    name: "pre-applypatch",
    command: "git am --continue",
    condition:
      '[ "$(git diff --cached --no-color --no-ext-diff | git patch-id)" != "$(git patch-id <"$(git rev-parse --git-path rebase-apply/patch)")" ]',
  },
];

/** The hooks beside `pre-commit`. Some tools link all hooks to one script, which can hold our lines only once. */
export function continueHooksOf(preCommit: string): (ContinueHook & { path: string })[] {
  const hooks = CONTINUE_HOOKS.map((hook) => ({ ...hook, path: join(dirname(preCommit), hook.name) }));
  return hooks.filter(({ path }) => withLinksResolved(path) !== withLinksResolved(preCommit));
}

/** A Quorum that was uninstalled must not stop every commit. */
const reviewLines = (words: Words | undefined): string[] => [
  ...(words
    ? [`if command -v ${words[0]} >/dev/null && [ -f ${words[1]} ]; then ${words.join(" ")} hook git || exit 1`]
    : []),
  `${words ? "elif" : "if"} command -v quorum >/dev/null; then quorum hook git || exit 1`,
  'else echo "Quorum is not installed, so this commit was NOT reviewed." >&2; fi',
];

/** `refuseShared` throws for a file that other repositories may run too. */
export async function installGitHooks(
  preCommit: string,
  words: Words | undefined,
  refuseShared: (path: string) => void,
): Promise<{ changed: boolean; notes: string[] }> {
  const write = async (path: string, lines: readonly string[]): Promise<boolean> => {
    refuseShared(path);
    refuseDisabledHook(path);
    return editFile(path, (text) => withHookLines(text, path, lines), 0o755);
  };
  let changed = await write(preCommit, reviewLines(words));
  const notes: string[] = [];
  for (const { path, command, condition } of continueHooksOf(preCommit)) {
    try {
      if (await write(path, [`if ${condition}; then`, ...reviewLines(words), "fi"])) changed = true;
    } catch (error) {
      notes.push(`\`${command}\` is not reviewed: ${messageOf(error)}`);
    }
  }
  return { changed, notes };
}

/** Says whether any of the hooks held our lines. */
export async function uninstallGitHooks(preCommit: string): Promise<boolean> {
  const paths = [preCommit, ...continueHooksOf(preCommit).map(({ path }) => path)];
  let changed = false;
  for (const path of paths.filter((path) => statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory())) {
    if (await editFile(path, withoutHookLines)) changed = true;
  }
  return changed;
}

function refuseDisabledHook(path: string): void {
  const mode = statSync(path, { throwIfNoEntry: false })?.mode;
  if (mode === undefined || mode & 0o100 || process.platform === "win32" || path.includes(".husky")) return;
  throw new QuorumError(
    `${path} is not executable, so git does not run it.`,
    "Make it executable or remove it, then try again.",
  );
}
