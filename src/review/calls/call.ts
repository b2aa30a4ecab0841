import type { Stage } from "../../report/progress.ts";
import { estimateTokens, type Failure, type Question } from "../../reviewers/reviewer.ts";

/** One question to a reviewer, and how to read the answer. */
export type Call<Reply> = Pick<Question, "instructions" | "prompt" | "schema"> &
  Readonly<{
    stage: Stage;
    read: (text: string) => Reply | Readonly<{ failure: string }>;
    /** Set if the reviewer may look around: the tree on which its reply then depends. */
    explores?: string | undefined;
    /** Goes after the prompt, and is no part of the cache key: it changes with other batches. */
    hints?: string;
  }>;

export const tokensOf = ({ instructions, prompt, hints = "" }: Call<object>): number =>
  estimateTokens(instructions + prompt + hints);

export type CallFailure = Failure | Readonly<{ kind: "over-budget"; reason: string }>;

export type Outcome<Reply> = Readonly<{ reply: Reply }> | Readonly<{ failure: CallFailure }>;
