// Part of the command's first file, which every shell command of an agent pays for: keep it tiny, and import nothing.

export const MAX_HOOK_INPUT_BYTES = 10_000_000;

/** Git's own commands, which no alias can replace. */
const OWN_COMMANDS =
  "add|am|apply|archive|bisect|blame|branch|cat-file|check-ignore|checkout|cherry|cherry-pick|clean|clone|config|describe|diff|diff-tree|fetch|for-each-ref|format-patch|fsck|gc|grep|help|init|lfs|log|ls-files|ls-remote|ls-tree|merge|merge-base|mv|notes|pull|push|range-diff|rebase|reflog|remote|reset|restore|rev-list|rev-parse|revert|rm|shortlog|show|show-ref|stage|stash|status|submodule|switch|symbolic-ref|tag|update-index|version|worktree";

/** Whether `git NAME` is a commit, or an alias that could be one. */
export const mayBeCommit = (name: string): boolean => !OWN_COMMANDS.split("|").includes(name);

const GIT = /(?<![\w.-])git(?:\.exe)?(?![\w./:@-])/gi;
const SUBCOMMAND = /(?: +(?:-[Cc] +(?:"[^"$`\\]*"|'[^']*'|[\w./=~:@-]+)|--no-pager|-P))* +([a-z-]+)(?![^\s;&|)])/y;
const ONLY_PRINTS = /^\s*(?:echo|printf|grep|rg) [^;&|`(\n]*$/;
const WRITES_A_FILE = /^cat (?:>>? ?[\w./-]+ <<'(\w+)'|<<'(\w+)' >>? ?[\w./-]+)(?=\n)[\s\S]*?\n\1\2(?![^\n])/;
const DRY_RUN =
  /\bgit commit(?: -a| --all| --amend| -a?m (?:\w+|"[\w .,:-]*"|'[\w .,:-]*'))* --dry-run\b(?![\s\S]*--no-d)/g;

/** A quick look, with no parser, that errs only towards yes. */
export function mayCommit(whole: string): boolean {
  const command = whole.replace(WRITES_A_FILE, "").replace(DRY_RUN, "git status");
  if (ONLY_PRINTS.test(command)) return false;
  for (const { index, 0: name } of command.matchAll(GIT)) {
    SUBCOMMAND.lastIndex = index + name.length;
    if (mayBeCommit(SUBCOMMAND.exec(command)?.[1] ?? "")) return true;
  }
  // The program's name can come from a variable, or be spelt with quotes.
  return /(git|\$\w+|[})`])\s+commit\b/.test(command.replace(/['"\\]/g, ""));
}

/** False for whatever the hook has nothing to say about. */
export function needsAttention(input: Buffer): boolean {
  if (input.length > MAX_HOOK_INPUT_BYTES) return true;
  try {
    const { command } = JSON.parse(input.toString()).tool_input;
    return typeof command !== "string" || mayCommit(command);
  } catch {
    return true;
  }
}
