import { mentionsCommit } from "../hook/may-commit.ts";
import { holdsGitCommand } from "../hook/without-prose.ts";
import type { Follower } from "./follow-command.ts";
import { isCheck, shown } from "./programs.ts";
import { quoteWord } from "./quote-word.ts";
import {
  type Invocation,
  inDoubt,
  isKnown,
  type Outcome,
  type ShellState,
  succeeds,
  UNKNOWN,
  unforeseen,
} from "./shell-state.ts";
import { programName } from "./wrappers.ts";

/** Programs that show, store or look up the words that they are given, and run none of them. */
const TAKES_TEXT =
  /^(man|info|help|tldr|whatis|apropos|whereis|alias|history|logger|say|notify-send|gh|glab|curl|ag|ack|sed|awk|sd)$/;
/** Shells whose syntax is not that of bash. They also run their standard input. */
const OTHER_SHELLS = /^(fish|t?csh|nu|pwsh|powershell|cmd|su|ssh)$/i;
const STARTS_GIT = /^(git|(ba|z|da|k|a)?sh)$/i;
const COMMITS = /^(commit|merge|rebase|cherry-pick|revert|am)$/;

/** The commands that a program may start, going by its arguments. */
function innerCommands({ args, env, input }: Invocation): string[] {
  const [name = "", ...rest] = args;
  // An unknown word may be `"$@"`, the arguments of the function or script that we are in.
  const passedOn = args.every(isKnown) ? [] : Array.from({ length: 9 }, (_, index) => env[index + 1] ?? "");
  const asWords = [rest, passedOn].flatMap((words) =>
    words.flatMap((word, index) =>
      // In `apt install git $MORE`, nothing says that git is started.
      STARTS_GIT.test(programName(word)) && isKnown(words[index + 1] ?? "") ? [words.slice(index)] : [],
    ),
  );
  const mayBeGit = !isKnown(name) && rest.some((word) => COMMITS.test(word));
  // A test runner takes texts to pick tests by.
  const texts = [...(isCheck(args) ? [] : args), ...passedOn, ...(OTHER_SHELLS.test(programName(name)) ? [input] : [])];
  return [
    ...[...asWords, ...(mayBeGit ? [["git", ...rest]] : [])].map((words) => words.map(quoteWord).join(" ")),
    ...texts.filter(holdsGitCommand).map((text) => text.replace(/^--?[\w-]+=/, "")),
  ];
}

/** What is run here may come from anywhere in the command, through an array, a pipe or `read`. */
const runsUnknownText = ({ args: [name = "", ...rest] }: Invocation): boolean =>
  name === UNKNOWN ||
  (/^(source|\.)$/.test(name) && (rest[0] === UNKNOWN || rest[0] === "/dev/stdin")) ||
  (programName(name) === "xargs" && programName(rest.at(-1)) === "git");

/**
 * A program that we do not know may change anything. It may also start the git command that it is given: as words,
 * like `xargs`, or as one text, like `su -c`. These are the ways in which that would stage or commit something.
 */
export async function followInnerCommands(follower: Follower, call: Invocation, state: ShellState): Promise<Outcome[]> {
  const start = inDoubt(state, `git is started by ${shown(call.args.slice(0, 1))}`);
  const outcomes: Outcome[] = [];
  const isCommitAhead = state.commits.length === 0 && !state.refused && /\bcommit\b|--continue/.test(follower.text);
  if (runsUnknownText(call) && isCommitAhead && mentionsCommit(follower.text)) {
    outcomes.push(...succeeds(unforeseen(start, "a part of it is put together as it runs")));
  }
  for (const command of TAKES_TEXT.test(programName(call.args[0])) ? [] : innerCommands(call)) {
    outcomes.push(...(await follower.script(command, { ...call, args: [] }, start)));
  }
  return outcomes.filter((end) => end.state.unforeseeable || end.state.stagings !== state.stagings);
}
