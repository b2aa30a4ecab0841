// Part of the command's first file, which every shell command of an agent pays for: keep it and its imports tiny.
import { withoutProse } from "./without-prose.ts";

export const MAX_HOOK_INPUT_BYTES = 10_000_000;

/** Git's own commands, which no alias can replace. */
const OWN_COMMANDS = `--help --version add am apply archive bisect blame branch bundle cat-file check-attr check-ignore
  checkout cherry cherry-pick clean clone commit-graph commit-tree config count-objects describe diff diff-files
  diff-index diff-tree difftool fetch for-each-ref format-patch fsck gc grep hash-object help init lfs log ls-files
  ls-remote ls-tree maintenance merge merge-base merge-tree mergetool mv name-rev notes prune pull push range-diff
  read-tree rebase reflog remote repack rerere reset restore rev-list rev-parse revert rm shortlog show show-branch
  show-ref sparse-checkout stage stash status submodule switch symbolic-ref tag update-index update-ref var
  verify-commit verify-tag version whatchanged worktree write-tree`;

/** Whether `git NAME` is a commit, or an alias that could be one. */
export const mayBeCommit = (name: string): boolean => !OWN_COMMANDS.split(/\s+/).includes(name);

const GIT = /(?<![\w.-])git(?:\.exe)?(?![\w./:@-])/gi;
const SUBCOMMAND =
  /(?: +(?:-[Cc] +(?:"[^"$`\\]*"|'[^']*'|[\w./=~:@-]+)|--(?:git-dir|work-tree)=[\w./]+|--no-pager|-P))* +([a-z-]+)(?![^\s;&|)])/y;
const DRY_RUN =
  / commit(?: -[anqsv]+| --(?:all|amend|no-edit|no-verify)| -[anqsv]*m (?:\w+|"[\w./-]*"|'[\w./-]*'))* --(?:dry-run|short|porcelain|help)(?![^\s;&|)])(?![^;&|\n]*--no-[dsp])/g;
/** The program's name can come from a variable, or be spelt with quotes. */
const DISGUISED = /(?:git|\$\w+|[})`])(?:\s+-\S+(?:\s+[^\s-]\S*)?)*\s+(?:commit\b|[a-z-]+\s+--con(?:t|tinue)?\b)/;
/** These commit the index when they are continued after a conflict. */
const STOPS_AT_CONFLICT = /^(?:merge|rebase|cherry-pick|revert|am)$/;
const MAY_CONTINUE = /--(?:con|resolved|al)|\s-\w*r|[$`]/;

/** Whether this text, be it run or only quoted, has the look of a commit. */
export function mentionsCommit(whole: string): boolean {
  const text = whole.replace(DRY_RUN, " status");
  const unquoted = text.replace(/['"\\]/g, "");
  const mayContinue = MAY_CONTINUE.test(unquoted);
  for (const { index, 0: name } of text.matchAll(GIT)) {
    SUBCOMMAND.lastIndex = index + name.length;
    const subcommand = SUBCOMMAND.exec(text)?.[1] ?? "";
    if (mayBeCommit(subcommand) || (mayContinue && STOPS_AT_CONFLICT.test(subcommand))) return true;
  }
  return DISGUISED.test(unquoted);
}

/** A quick look, with no parser, that errs only towards yes. */
export const mayCommit = (command: string): boolean =>
  mentionsCommit(command) && mentionsCommit(withoutProse(command) ?? command);

/** False for whatever the hook has nothing to say about. */
export function needsAttention(input: Buffer): boolean {
  if (input.length > MAX_HOOK_INPUT_BYTES) return true;
  try {
    const event = JSON.parse(input.toString());
    const { command } = event.tool_input ?? event;
    if (typeof command !== "string") return true;
    // PowerShell quotes and escapes in its own way, so no part of its commands is taken for prose here.
    const mayBePowerShell = process.platform === "win32" || /^powershell$/i.test(event.tool_name);
    return mayBePowerShell
      ? mentionsCommit(command) || mentionsCommit(command.replaceAll("`", ""))
      : mayCommit(command);
  } catch {
    return true;
  }
}
