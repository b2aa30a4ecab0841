import { expect, test } from "vitest";
import { ALL_KINDS, changeWithProviders } from "./support/providers.ts";

const BILL_CACHE_WRITES = [
  "anthropic:claude-opus-5-5",
  "openrouter:anthropic/claude-opus-5.5",
  "bedrock:us.anthropic.claude-opus-5-5",
  "openai:gpt-6.1-sol",
];
const modelOf = (name: string) => name.slice(name.indexOf(":") + 1);
const marksIn = ({ body }) => JSON.stringify(body).match(/cache_control|cachePoint|prompt_cache_breakpoint/g) ?? [];
const writesAll = ({ body }) => body.prompt_cache_options?.mode !== "explicit";

test("a review of one call writes nothing to a provider's cache", async () => {
  const { review, received, sentTo } = await changeWithProviders();
  const { report } = await review([...BILL_CACHE_WRITES, "openrouter:openai/gpt-6.1-sol", "openai:gpt-5.5"]);

  expect(report.reviewers.filter(({ status }) => status !== "ok")).toEqual([]);
  expect(received.flatMap(marksIn)).toEqual([]);
  // GPT-5.5 caches for free, and knows no such option.
  expect(["gpt-6.1-sol", "openai/gpt-6.1-sol", "gpt-5.5"].map((model) => sentTo(model).map(writesAll))).toEqual([
    [false],
    [false],
    [true],
  ]);
});

test("the instructions are cached for the batches that wait their turn", async () => {
  const { box, review, sentTo } = await changeWithProviders();
  const long = (name: string) => `${name}("a rather long argument, and another that is longer still");\n`.repeat(900);
  box.write({ "a/a.js": long("a"), "b/b.js": long("b"), "c/c.js": long("c") });
  await review(BILL_CACHE_WRITES, ["--no-plan", "--no-impact", "--concurrency", "2"]);

  // Of the two that start together, one writes. The third reads.
  for (const name of BILL_CACHE_WRITES) {
    const counts = sentTo(modelOf(name)).map((request) => marksIn(request).length);
    expect(counts.sort(), name).toEqual([0, 1, 1]);
  }
});

test("a conversation is cached once the model has used a tool", async () => {
  const { review, sentTo } = await changeWithProviders((_, earlier) =>
    earlier === 0 ? { calls: "read", with: { path: "cart.js" } } : undefined,
  );
  await review(BILL_CACHE_WRITES);

  for (const name of BILL_CACHE_WRITES) {
    const isCached = name.startsWith("openai") ? writesAll : (request) => marksIn(request).length > 0;
    expect(sentTo(modelOf(name)).map(isCached), name).toEqual([false, true]);
  }
});

test("every default model and its backup has a price, and OpenRouter is held to it", async () => {
  const { review, sentTo } = await changeWithProviders();
  const withDefaults = ALL_KINDS.filter((name) => !name.includes(":"));
  const { report } = await review(withDefaults, ["--max-cost", "50"]);

  expect(withDefaults).toContain("openai");
  expect(report.reviewers.filter(({ status }) => status !== "ok")).toEqual([]);
  expect(sentTo("openrouter")[0].body.provider).toEqual({ max_price: { prompt: "1.4", completion: "4.4" } });
});

test("a price that has risen since the bundled table is the new one, wherever the model is served", async () => {
  const { review } = await changeWithProviders();
  const names = ["openai:gpt-5.6", "openai:gpt-5.5", "bedrock:us.openai.gpt-5.6-sol"];
  const { report } = await review(names, ["--dry-run"]);

  // GPT-5.5 has the same $5 and $30 in the table. Bedrock adds a tenth in a region.
  const [risen, listed, regional] = report.reviewers.map(({ costUsd }) => costUsd);
  expect(risen).toBeCloseTo(listed, 6);
  expect(regional).toBeCloseTo(listed * 1.1, 6);
});
