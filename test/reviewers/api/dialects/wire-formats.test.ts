import { expect, test } from "vitest";
import { reply, sendJson } from "../../../support/scripted-model.ts";
import { ALL_KINDS, CHANGED_LINE, CLEAN, changeWithProviders } from "../support/providers.ts";
import { chatResponse } from "../support/responses.ts";

const FINDING = { title: "An empty cart throws", file: "cart.js", line: 1, quote: CHANGED_LINE };

test("every kind reviews in its own wire format, with one call to its default model", async () => {
  const { review, received } = await changeWithProviders(() => ({ says: JSON.stringify(reply(FINDING)) }));
  const { report, outcomes } = await review(ALL_KINDS);

  for (const name of ALL_KINDS) {
    expect(outcomes[name], name).toMatchObject({ status: "ok", calls: 1, inputTokens: 10_000, outputTokens: 1000 });
  }
  expect(report.findings).toMatchObject([{ ...FINDING, support: "agreed" }]);
  expect(received.map(({ kind, model }) => `${kind}:${model}`).sort()).toEqual([
    "anthropic:claude-opus-5-5",
    "azure:local",
    "bedrock:local",
    "gemini:gemini-3.8-flash",
    "ollama:local",
    "openai-compatible:local",
    "openai:gpt-6.1-sol",
    "openrouter:z-ai/glm-5.2",
    "vertex:gemini-3.8-flash",
    "xai:grok-4.7",
  ]);
  for (const { raw } of received) expect(raw).toContain(CHANGED_LINE);
});

test("every kind but bedrock is given the reply's schema, and a reply wrapped in prose still comes through", async () => {
  const says = `Here is my review.\n\`\`\`json\n${JSON.stringify(reply(FINDING))}\n\`\`\`\nI hope it helps.`;
  const { review, sentTo } = await changeWithProviders(() => ({ says }));
  const { report } = await review(ALL_KINDS, ["--no-explore"]);

  expect(report.findings[0].sources).toHaveLength(ALL_KINDS.length);
  const bodyOf = (kind) => sentTo(kind)[0].body;
  const schemas = [
    bodyOf("anthropic").output_config.format.schema,
    ...["openai", "xai", "azure"].map((kind) => bodyOf(kind).text.format.schema),
    bodyOf("ollama").format,
    ...["gemini", "vertex"].map((kind) => bodyOf(kind).generationConfig.responseSchema),
    ...["openrouter", "openai-compatible"].map((kind) => bodyOf(kind).response_format.json_schema.schema),
  ];
  for (const schema of schemas) expect(schema.required).toContain("findings");
});

test("cost uses the prices of cached tokens, OpenRouter's own figure, zero for Ollama, and null when unknown", async () => {
  const { review } = await changeWithProviders();
  const expected = {
    "anthropic:claude-opus-4-5": (1500 * 5 + 500 * 6.25 + 8000 * 0.5 + 1000 * 25) / 1e6,
    "openai:gpt-5": (2000 * 1.25 + 8000 * 0.125 + 1000 * 10) / 1e6,
    "vertex:gemini-2.5-flash": (2000 * 0.3 + 8000 * 0.03 + 1000 * 2.5) / 1e6,
    "xai:grok-4.3": (2000 * 1.25 + 8000 * 0.2 + 1000 * 2.5) / 1e6,
    "openrouter:some/new-model": 0.0123,
    "ollama:local": 0,
  };
  const unpriced = ["openai:unreleased", "openai-compatible:gpt-5"];
  const { outcomes } = await review([...Object.keys(expected), ...unpriced]);

  for (const [name, cost] of Object.entries(expected)) expect(outcomes[name].costUsd, name).toBeCloseTo(cost, 5);
  for (const name of unpriced) expect(outcomes[name]).toMatchObject({ status: "ok", costUsd: null });
});

test("with the user's own key behind OpenRouter, the provider's charge counts too", async () => {
  const charges = { cost: 0.001, is_byok: true, cost_details: { upstream_inference_cost: 0.02 } };
  const { review } = await changeWithProviders(() => sendJson(200, chatResponse(CLEAN, charges)));
  expect((await review(["openrouter"])).outcome.costUsd).toBeCloseTo(0.021, 5);
});

test("a cost cap bounds what each priced model may write, thinking included", async () => {
  const { review, sentTo } = await changeWithProviders();
  const { report } = await review(["anthropic:claude-haiku-4-5", "openai", "gemini", "xai"], ["--max-cost", "50"]);

  expect(report.status).toBe("reviewed");
  const limit = sentTo("openai")[0].body.max_output_tokens;
  expect(limit).toBeGreaterThan(0);
  expect(sentTo("anthropic")[0].body.max_tokens).toBe(limit);
  expect(sentTo("gemini")[0].body.generationConfig.maxOutputTokens).toBe(limit);
  expect(sentTo("xai")[0].body.max_output_tokens).toBe(limit);
});

test("the key for a provider's cache outlasts the change", async () => {
  const { box, review, sentTo } = await changeWithProviders();
  const reviewers = ["openai", "xai", "azure:local"];
  await review(reviewers, ["--no-explore"]);
  box.write({ "cart.js": "export const total = 0;\n" });
  await review(reviewers, ["--no-explore"]);

  for (const kind of ["openai", "xai", "azure"]) {
    const keys = sentTo(kind).map(({ body }) => body.prompt_cache_key);
    expect(keys).toEqual([expect.any(String), keys[0]]);
  }
});
