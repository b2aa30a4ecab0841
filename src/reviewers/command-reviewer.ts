import type { Environment } from "../base/environment.ts";
import { complaintOf, unfinished } from "./program-failure.ts";
import { type Answer, estimateTokens, type Reviewer, type ReviewerContext } from "./reviewer.ts";
import { runProgram } from "./run-program.ts";
import { splitCommand } from "./split-command.ts";

const WITHHELD = [
  // Inside a git hook these would point the program's own git at the commit in the making.
  /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|NAMESPACE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES)$/i,
  /^(QUORUM_)?(GITHUB|GH)_(ENTERPRISE_)?TOKEN$/i,
  // An action's inputs hold every reviewer's credential, and these files steer the job's later steps.
  /^(INPUT_|ACTIONS_.*TOKEN$|GITHUB_(ENV|PATH|OUTPUT|STATE)$)/i,
];

const environmentFor = (env: Environment): Environment =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !WITHHELD.some((pattern) => pattern.test(name))));

/** The user's own program: the prompt on standard input, the reply on standard output. */
export function openCommandReviewer(line: string, { env, cwd }: ReviewerContext): Reviewer {
  const [program = "", ...args] = splitCommand(line);
  const title = `The program \`${program}\``;
  return {
    identity: JSON.stringify(["command", program, ...args]),
    promptTokens: 60_000,
    priceOf: () => null,
    async ask({ instructions, prompt, signal }): Promise<Answer> {
      const input = `${instructions}\n\n${prompt}\n`;
      const result = await runProgram({ program, args, cwd, env: environmentFor(env), input, signal });
      const failure = unfinished(result, title, "Put it on your PATH, or give its path and make it executable.");
      if (failure) return { usage: { inputTokens: 0, outputTokens: 0, costUsd: null }, failure };

      const usage = { inputTokens: estimateTokens(input), outputTokens: estimateTokens(result.stdout), costUsd: null };
      if (result.code === 0) return { usage, text: result.stdout };
      const ending = result.code === null ? "was killed" : `exited with code ${result.code}`;
      const complaint = complaintOf(result.stderr, env);
      const reason = `${title} ${ending}${complaint ? `: ${complaint}` : "."} It must print its reply and exit with 0.`;
      return { usage, failure: { kind: "call", reason } };
    },
  };
}
