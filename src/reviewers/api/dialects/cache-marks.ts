import type { LanguageModelV3CallOptions, LanguageModelV3Prompt } from "@ai-sdk/provider";

const MARK = { anthropic: { cacheControl: { type: "ephemeral" } } };

/**
 * Claude caches a prompt only up to a mark, and writing costs extra. So the marks go after the instructions, which
 * every batch shares, and after the whole conversation only when a tool call may continue it.
 */
export const withCacheMarks = ({ prompt, tools }: LanguageModelV3CallOptions): LanguageModelV3Prompt =>
  prompt.map((message, index) =>
    message.role === "system" || (tools && index === prompt.length - 1)
      ? { ...message, providerOptions: MARK }
      : message,
  );
