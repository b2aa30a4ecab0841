import type { LanguageModelV3Message, LanguageModelV3Prompt } from "@ai-sdk/provider";
import { EFFORTS } from "../../../../settings/effort.ts";
import type { Request } from "../../dialect.ts";
import { versionOf } from "../../effort.ts";

// Claude, and GPT from 5.6 on, charge a quarter more for a prompt that they write to their caches, and a tenth for one
// that they read there. So a prompt is written only as far as a later request is expected to repeat it.

const MARKS = {
  anthropic: { cacheControl: { type: "ephemeral" } },
  bedrock: { cachePoint: { type: "default" } },
  openai: { promptCacheBreakpoint: { mode: "explicit" } },
};

/** A tool round repeats the whole conversation. It is likely once the model has used a tool, or is told to look hard. */
function expectsToolRound({ options: { prompt, tools }, effort = "medium" }: Request): boolean {
  const looksHard = EFFORTS.indexOf(effort) >= EFFORTS.indexOf("high");
  return tools !== undefined && (looksHard || prompt.some(({ role }) => role === "tool"));
}

/** The prompt with a mark at the end of each part that is worth caching. */
export function withCacheMarks(request: Request, provider: keyof typeof MARKS): LanguageModelV3Prompt {
  const { options, cacheKey, question } = request;
  // OpenAI's implicit mode marks the end of the conversation by itself.
  const last = provider !== "openai" && expectsToolRound(request) ? options.prompt.at(-1) : undefined;
  const isMarked = (message: LanguageModelV3Message): boolean =>
    cacheKey !== undefined && (message.role === "system" ? question.sharesInstructions === true : message === last);
  return options.prompt.map((message) =>
    isMarked(message) ? { ...message, providerOptions: { [provider]: MARKS[provider] } } : message,
  );
}

/** Earlier models cache for free, and refuse to be told where. So may one whose name has no version. */
export function billsCacheWrites(modelId: string): boolean {
  const version = versionOf(modelId, "gpt");
  // Azure writes GPT-3.5 as `gpt-35`.
  return version >= 5.6 && version < 35;
}

/** OpenAI's `prompt_cache_options`. Unless told otherwise, it writes every whole prompt to its cache. */
export function openAiCacheOptions(modelId: string, request: Request): Readonly<{ mode: "explicit" }> | undefined {
  const mayBeTold = billsCacheWrites(modelId) && request.cacheKey !== undefined;
  return mayBeTold && !expectsToolRound(request) ? { mode: "explicit" } : undefined;
}
