import { statSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, QuorumError } from "../../../base/errors.ts";
import { withLinksResolved } from "../hook/links.ts";
import type { Words } from "../own-command.ts";
import { editFile } from "./hook-file.ts";
import { withHookLines, withoutHookLines } from "./hook-script.ts";
import type { Part } from "./parts.ts";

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
function reviewLines(words: Words | undefined, part: "commit" | "push" = "commit"): string[] {
  const run = (program: string): string =>
    part === "push"
      ? `printf '%s\\n' "$quorum_refs" | ${program} hook git --pre-push || exit 1`
      : `${program} hook git || exit 1`;
  return [
    ...(words ? [`if command -v ${words[0]} >/dev/null && [ -f ${words[1]} ]; then ${run(words.join(" "))}`] : []),
    `${words ? "elif" : "if"} command -v quorum >/dev/null; then ${run("quorum")}`,
    `else echo "Quorum is not installed, so this ${part} was NOT reviewed." >&2; fi`,
  ];
}

/** The refs can be read only once, and the rest of the script, such as Git LFS's, needs them too. */
const pushLines = (words: Words | undefined): string[] => [
  "quorum_refs=$(cat)",
  'if [ -n "$quorum_refs" ]; then',
  ...reviewLines(words, "push"),
  "exec <<QUORUM_REFS",
  "$quorum_refs",
  "QUORUM_REFS",
  "fi",
];

/** `refuseShared` throws for a file that other repositories may run too. */
export async function installGitHooks(
  hook: string,
  part: Part,
  words: Words | undefined,
  refuseShared: (path: string) => void,
): Promise<{ changed: boolean; notes: string[] }> {
  const write = async (path: string, lines: readonly string[]): Promise<boolean> => {
    refuseShared(path);
    refuseDisabledHook(path);
    return editFile(path, (text) => withHookLines(text, path, lines), 0o755);
  };
  if (part === "push") return { changed: await write(hook, pushLines(words)), notes: [] };
  let changed = await write(hook, reviewLines(words));
  const notes: string[] = [];
  for (const { path, command, condition } of continueHooksOf(hook)) {
    try {
      if (await write(path, [`if ${condition}; then`, ...reviewLines(words), "fi"])) changed = true;
    } catch (error) {
      notes.push(`\`${command}\` is not reviewed: ${messageOf(error)}`);
    }
  }
  return { changed, notes };
}

/** Says whether any of the hooks held our lines. */
export async function uninstallGitHooks(hook: string, part: Part): Promise<boolean> {
  const paths = [hook, ...(part === "commit" ? continueHooksOf(hook) : []).map(({ path }) => path)];
  let changed = false;
  for (const path of paths.filter((path) => statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory())) {
    if (await editFile(path, withoutHookLines)) changed = true;
  }
  return changed;
}

/** Some tools link all hooks to one script. Our lines for a push would run there for every hook, and replace the commit gate's. */
export function refuseCommonScript(prePush: string): void {
  if (withLinksResolved(prePush) !== withLinksResolved(join(dirname(prePush), "pre-commit"))) return;
  throw new QuorumError(
    `${prePush} is the same script as the pre-commit hook, so it was left as it is.`,
    "Have it run `quorum hook git --pre-push` for a push, with git's lines on standard input.",
  );
}

function refuseDisabledHook(path: string): void {
  const mode = statSync(path, { throwIfNoEntry: false })?.mode;
  if (mode === undefined || mode & 0o100 || process.platform === "win32" || path.includes(".husky")) return;
  throw new QuorumError(
    `${path} is not executable, so git does not run it.`,
    "Make it executable or remove it, then try again.",
  );
}
