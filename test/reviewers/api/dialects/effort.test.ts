import { expect, test } from "vitest";
import { changeWithProviders, errorResponse } from "../support/providers.ts";

const EFFORTS = ["min", "low", "medium", "high", "xhigh", "max"];

/** What each model is sent at each effort. A dash is no setting. */
const SETTINGS = {
  "anthropic:claude-opus-5": "low adaptive,low adaptive,medium adaptive,high adaptive,xhigh adaptive,max",
  "anthropic:claude-sonnet-4-6": "low adaptive,low adaptive,medium adaptive,high adaptive,high adaptive,max",
  "anthropic:claude-haiku-4-5-20251001": "- 2048 8192 16000 24576 24576",
  "anthropic:claude-sonnet-4-20250514": "- 2048 8192 16000 24576 24576",
  "openai:gpt-6-astra": "low low medium high xhigh max",
  "openai:gpt-6.1-sol": "low low medium high xhigh max",
  "openai:gpt-6.1-terra": "none low medium high xhigh max",
  "openai:gpt-5.6": "none low medium high xhigh max",
  "openai:gpt-5.2": "none low medium high xhigh xhigh",
  "openai:gpt-5.1-codex": "low low medium high high high",
  "openai:gpt-5-mini-2025-08-07": "minimal low medium high high high",
  "openai:o3": "low low medium high high high",
  "openai:gpt-4.1": "- - - - - -",
  "gemini:gemini-2.5-flash": "512 2048 8192 16384 24576 24576",
  "gemini:gemini-3-flash-preview": "minimal low medium high high high",
  "gemini:gemini-3.8-flash": "low low medium high high high",
  "gemini:gemini-3.5-flash-lite": "minimal low medium high high high",
  "vertex:gemini-3.7-flash": "low low medium high high high",
  "gemini:gemini-3-pro-preview": "low low high high high high",
  "gemini:gemini-2.0-flash": "- - - - - -",
  "vertex:gemini-3.1-pro-preview": "low low medium high high high",
  "xai:grok-4.6": "low low medium high xhigh xhigh",
  "xai:grok-4.3": "none low medium high high high",
  "xai:grok-4.20-0309-reasoning": "- - - - - -",
  "xai:grok-build-0.1": "- - - - - -",
  "openrouter:z-ai/glm-5.2": "minimal low medium high xhigh xhigh",
  "azure:reviews": "low low medium high xhigh max",
  "azure:GPT-5-mini-eu": "minimal low medium high high high",
  "bedrock:us.anthropic.claude-opus-5-5": "low adaptive,low adaptive,medium adaptive,high adaptive,xhigh adaptive,max",
  "bedrock:eu.anthropic.claude-haiku-4-5-20251001-v1:0": "- 2048 8192 16000 24576 24576",
  "bedrock:arn:aws:bedrock:us-east-1:111122223333:application-inference-profile/a1b2":
    "low adaptive,low adaptive,medium adaptive,high adaptive,xhigh adaptive,max",
  "bedrock:us.amazon.nova-2-lite-v1:0": "low low medium high high high",
  "bedrock:amazon.nova-pro-v1:0": "- - - - - -",
  "bedrock:openai.gpt-oss-120b-1:0": "low low medium high high high",
  "bedrock:global.openai.gpt-6.1-sol": "low low medium high xhigh xhigh",
  "ollama:qwen3": "false low - high high high",
  "openai-compatible:hosted": "low low - high high high",
};

const settingIn = (body) =>
  [
    body.thinking?.budget_tokens ?? body.thinking?.type,
    body.output_config?.effort,
    body.reasoning?.effort,
    body.reasoning_effort,
    body.reasoningConfig?.maxReasoningEffort,
    body.think,
    ...Object.values(body.generationConfig?.thinkingConfig ?? {}),
  ]
    .filter((value) => value !== undefined)
    .join() || "-";

test.each(EFFORTS)("effort %s becomes each model's own setting", async (effort) => {
  const { review, received } = await changeWithProviders();
  await review(Object.keys(SETTINGS), ["--effort", effort]);

  const sent = received.map(({ kind, model, body }) => [
    `${kind}:${model}`,
    settingIn(body.additionalModelRequestFields ?? body),
  ]);
  const expected = Object.entries(SETTINGS).map(([name, row]) => [name, row.split(" ")[EFFORTS.indexOf(effort)]]);
  expect(Object.fromEntries(sent)).toEqual(Object.fromEntries(expected));
});

test("where a name hides the model, a refused way to state the effort gives way to the next, once in a run", async () => {
  const profile = "arn:aws:bedrock:us-east-1:111122223333:application-inference-profile/";
  const takes = { "gpt-old": "high", plain: "-", [`${profile}haiku`]: "24576", [`${profile}nova`]: "high" };
  const settingOf = ({ body }) => settingIn(body.additionalModelRequestFields ?? body);
  const { review, sentTo } = await changeWithProviders((request) =>
    settingOf(request) === takes[request.model] ? undefined : errorResponse(400, "This reasoning effort is unknown."),
  );
  const names = Object.keys(takes).map((model) => `${model.startsWith("arn") ? "bedrock" : "azure"}:${model}`);
  const { report } = await review(names, ["--effort", "max", "--lens", "code,security", "--concurrency", "1"]);

  expect(report.reviewers.map(({ status }) => status)).toEqual(Array(4).fill("ok"));
  expect(Object.keys(takes).map((model) => sentTo(model).map(settingOf).join(" "))).toEqual([
    "max xhigh high high",
    "max xhigh high - -",
    "adaptive,max 24576 24576",
    "adaptive,max 24576 high high",
  ]);
});
