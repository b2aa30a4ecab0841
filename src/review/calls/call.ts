import type { Stage } from "../../finding/progress.ts";
import { estimateTokens, type Failure, mostTokensIn, type Question } from "../../reviewers/reviewer.ts";

/** One question to a reviewer, and how to read the answer. */
export type Call<Value> = Pick<Question, "instructions" | "prompt" | "schema"> &
  Readonly<{
    stage: Stage;
    read: (text: string) => Value | Readonly<{ failure: string; partial?: Value }>;
    /** Whether the reviewer may look around. */
    explores?: boolean;
    /** Goes after the prompt, and is no part of the cache key: it changes with other batches. */
    hints?: string;
  }>;

export const tokensOf = ({ instructions, prompt, hints = "" }: Call<object>): number =>
  estimateTokens(instructions + prompt + hints);

/** Room for the tools' definitions, and for what a conversation adds to the instructions. */
const TOOL_TOKENS = 1000;

export const mostTokensOf = ({ instructions, prompt, hints = "", schema }: Call<object>): number =>
  mostTokensIn(instructions + prompt + hints + JSON.stringify(schema)) + TOOL_TOKENS;

export type CallFailure = Failure | Readonly<{ kind: "over-budget"; reason: string }>;

/** `partial` is what a reviewer found before it failed. It is kept, though the call counts as failed. */
export type Outcome<Value> = Readonly<{ reply: Value }> | Readonly<{ failure: CallFailure; partial?: Value }>;
