import type { LanguageModelV3Prompt } from "@ai-sdk/provider";
import { collapseSpaces, formatNumber } from "../../../../base/text/text.ts";
import type { ModelResponse } from "../../dialect.ts";
import { CallError } from "../../faults/fault.ts";
import { textOfMessage } from "../../messages.ts";

const SMALLEST_CUT = 1024;
/** On average, over a whole prompt. */
const MOST_CHARACTERS_IN_A_TOKEN = 5.8;

/** Ollama cuts a prompt down to the context window or to half of it, plus the few tokens that it keeps at the start. */
function fillsWindow(tokens: number): boolean {
  const excess = tokens - 2 ** Math.round(Math.log2(tokens));
  return excess >= -1 && excess <= 3;
}

/** Unless told otherwise, Ollama drops what does not fit and answers as usual. Only its token count gives that away. */
export function assertWholePromptWasRead(prompt: LanguageModelV3Prompt, reply: ModelResponse): void {
  const read = reply.usage.inputTokens.total ?? 0;
  const fewestSent = collapseSpaces(prompt.map(textOfMessage).join(" ")).length / MOST_CHARACTERS_IN_A_TOKEN;
  if (read < SMALLEST_CUT || (read >= fewestSent && !fillsWindow(read))) return;
  throw new CallError({
    kind: "too-long",
    reason:
      `Ollama's context window is too small: it read only ${formatNumber(read)} tokens of the prompt. ` +
      "Raise OLLAMA_CONTEXT_LENGTH, or seat `ollama:MODEL` with a base URL that does not end in /v1.",
  });
}
