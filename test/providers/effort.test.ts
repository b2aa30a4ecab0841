import { expect, test } from "vitest";
import { changeWithProviders } from "./support/providers.ts";

const EFFORTS = ["min", "low", "medium", "high", "xhigh", "max"];

/** What each model is sent at each effort. A dash is no setting. */
const SETTINGS = {
  "anthropic:claude-opus-5": "low adaptive,low adaptive,medium adaptive,high adaptive,xhigh adaptive,max",
  "anthropic:claude-sonnet-4-6": "low adaptive,low adaptive,medium adaptive,high adaptive,high adaptive,max",
  "anthropic:claude-haiku-4-5-20251001": "- 2048 8192 16000 24576 24576",
  "anthropic:claude-sonnet-4-20250514": "- 2048 8192 16000 24576 24576",
  "openai:gpt-6-astra": "low low medium high xhigh max",
  "openai:gpt-5.6": "none low medium high xhigh max",
  "openai:gpt-5.2": "none low medium high xhigh xhigh",
  "openai:gpt-5.1-codex": "low low medium high high high",
  "openai:gpt-5-mini-2025-08-07": "minimal low medium high high high",
  "openai:o3": "low low medium high high high",
  "openai:gpt-4.1": "- - - - - -",
  "gemini:gemini-2.5-flash": "512 2048 8192 16384 24576 24576",
  "gemini:gemini-3-flash-preview": "minimal low medium high high high",
  "gemini:gemini-3-pro-preview": "low low high high high high",
  "gemini:gemini-2.0-flash": "- - - - - -",
  "vertex:gemini-3.1-pro-preview": "low low medium high high high",
  "xai:grok-4.6": "low low medium high xhigh xhigh",
  "xai:grok-4.3": "none low medium high high high",
  "xai:grok-4.20-0309-reasoning": "- - - - - -",
  "xai:grok-build-0.1": "- - - - - -",
  "openrouter:z-ai/glm-5.2": "minimal low medium high xhigh xhigh",
  "ollama:qwen3": "false low - high high high",
  "openai-compatible:hosted": "low low - high high high",
};

const settingIn = (body) =>
  [
    body.thinking?.budget_tokens ?? body.thinking?.type,
    body.output_config?.effort,
    body.reasoning?.effort,
    body.reasoning_effort,
    body.think,
    ...Object.values(body.generationConfig?.thinkingConfig ?? {}),
  ]
    .filter((value) => value !== undefined)
    .join() || "-";

test.each(EFFORTS)("effort %s becomes each model's own setting", async (effort) => {
  const { review, received } = await changeWithProviders();
  await review(Object.keys(SETTINGS), ["--effort", effort]);

  const sent = received.map(({ kind, model, body }) => [`${kind}:${model}`, settingIn(body)]);
  const expected = Object.entries(SETTINGS).map(([name, row]) => [name, row.split(" ")[EFFORTS.indexOf(effort)]]);
  expect(Object.fromEntries(sent)).toEqual(Object.fromEntries(expected));
});
