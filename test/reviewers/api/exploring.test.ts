import { expect, test } from "vitest";
import { sendJson } from "../../support/scripted-model.ts";
import { ALL_KINDS, changeWithProviders, errorResponse } from "./support/providers.ts";
import { SIGNATURE } from "./support/responses.ts";

const CHECKOUT = 'import { total } from "./cart.js";\n\nexport const due = total([]);\n';
const NOTES = { "notes.txt": "The cart may be empty.\n" };
const READ_NOTES = { calls: "read", with: { path: "notes.txt" } };
const LOCAL = ["openai-compatible:local"];

/** Makes these tool calls in turn, and returns the result of each. */
async function lookUp(calls: { calls: string; with: object }[], files: object, flags: string[] = []) {
  const { review, received } = await changeWithProviders(
    ({ model }, earlier) => (earlier ? undefined : calls[model]),
    files,
  );
  const { report } = await review(
    calls.map((_, index) => `openai-compatible:${index}`),
    ["--no-impact", ...flags],
  );
  expect(report.status).toBe("reviewed");
  return calls.map((_, index) => received.findLast(({ model }) => model === `${index}`)?.body.messages.at(-1).content);
}

test("every kind can read a file, and gets its signed thinking back with the result", async () => {
  const { review, sentTo } = await changeWithProviders((_, earlier) => (earlier ? undefined : READ_NOTES), NOTES);
  const { outcomes } = await review(ALL_KINDS);

  for (const name of ALL_KINDS) {
    expect(outcomes[name], name).toMatchObject({ status: "ok", inputTokens: 20_000 });
    expect(sentTo(name.split(":")[0]).map(({ raw }) => raw.includes("1 The cart may be empty."))).toEqual([
      false,
      true,
    ]);
  }
  for (const kind of ["anthropic", "openai", "gemini", "vertex", "xai", "azure", "bedrock"])
    expect(sentTo(kind)[1].raw, kind).toContain(SIGNATURE);
  expect(sentTo("anthropic")[1].body.messages.at(-1).content.at(-1).cache_control).toBeDefined();
});

test("a schema goes with the tools only where the two work together", async () => {
  const { review, received } = await changeWithProviders();
  await review([...ALL_KINDS, "gemini:gemini-2.5-pro"]);

  const withSchema = received.filter(({ raw }) => /"(json_schema|responseSchema|format)"/.test(raw));
  expect(withSchema.map(({ kind }) => kind).sort()).toEqual([
    "anthropic",
    "azure",
    "gemini",
    "openai",
    "vertex",
    "xai",
  ]);
  expect(received.filter(({ body }) => !body.tools && !body.toolConfig)).toEqual([]);
});

test.each([["--no-explore"], ["--effort=low"]])("%s offers no tools", async (flag) => {
  const { review, received } = await changeWithProviders();
  await review(LOCAL, [flag]);
  expect(received.map(({ body }) => body.tools)).toEqual([undefined]);
});

test("read, search and callers show the reviewed tree", async () => {
  const [range, prefixed, search, callers] = await lookUp(
    [
      { calls: "read", with: { path: "checkout.js", from: "3", to: 9 } },
      { calls: "read", with: { path: "b/cart.js" } },
      { calls: "search", with: { text: "total([" } },
      { calls: "callers", with: { path: "cart.js", name: "total" } },
    ],
    { "checkout.js": CHECKOUT },
  );
  expect(range).toContain("3 export const due = total([]);\n(The file has 3 lines.)");
  expect(range).toMatch(/^<(data-\w+)>.*<\/\1>$/s);
  expect(range).not.toContain("import");
  expect(prefixed).toContain("a + b);");
  for (const hits of [search, callers]) expect(hits).toContain("checkout.js:3: export const due = total([]);");
});

test("excluded files, secrets and whatever lies outside the tree stay unseen", async () => {
  const token = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;
  const results = await lookUp(
    [
      { calls: "read", with: { path: "settings.js" } },
      { calls: "search", with: { text: "const token" } },
      { calls: "search", with: { text: "merger" } },
      { calls: "read", with: { path: "private/plan.txt" } },
      { calls: "read", with: { path: "../repo/private/plan.txt" } },
      { calls: "read", with: { path: ".git/config" } },
    ],
    { "settings.js": `const token = "${token}";\n`, "private/plan.txt": "The merger\n" },
    ["--exclude", "private/**"],
  );
  expect(results.join()).not.toContain(token);
  const starts = ["const token", "const token", "None found", "No such file", "No such file", "No such file"];
  expect(results).toEqual(starts.map((words) => expect.stringContaining(words)));
});

test("a call that makes no sense is answered with what is wrong", async () => {
  const results = await lookUp(
    [
      { calls: "bash", with: {} },
      { calls: "search", with: { query: "total" } },
    ],
    {},
  );
  expect(results).toEqual([expect.stringContaining("no such tool"), expect.stringContaining('"text" is missing')]);
});

test("a model that never stops looking is made to answer, with what it found", async () => {
  const { review, sentTo } = await changeWithProviders(
    ({ body }) => (body.tools || body.toolConfig ? READ_NOTES : undefined),
    NOTES,
  );
  const { outcomes } = await review(ALL_KINDS);

  for (const name of ALL_KINDS) {
    const requests = sentTo(name.split(":")[0]);
    expect([outcomes[name].status, requests.length], name).toEqual(["ok", 6]);
    expect(requests[5].raw).toMatch(/The cart may be empty.*Answer now/);
  }
});

test("look-ups end when their bytes are spent", async () => {
  const files = { "notes.txt": `${"word ".repeat(200)}\n`.repeat(500) };
  const { review, received } = await changeWithProviders(({ body }) => (body.tools ? READ_NOTES : undefined), files);
  const { report } = await review(LOCAL);

  expect([report.status, received.length]).toEqual(["reviewed", 2]);
  expect(received[1].raw.length - received[0].raw.length).toBeLessThan(62_000);
});

test("look-ups end when the cost cap is near", async () => {
  const { review, received } = await changeWithProviders(({ body }) => (body.tools ? READ_NOTES : undefined), NOTES);
  const { outcome } = await review(["openrouter:z-ai/glm-5.2"], ["--max-cost", "0.07"]);

  expect(outcome.status).toBe("ok");
  expect(outcome.costUsd).toBeLessThanOrEqual(0.07);
  expect(received.length).toBeLessThan(6);
});

test("a review survives look-ups that overflow the context, a garbled call and a silence after one", async () => {
  const turns = {
    openai: [READ_NOTES, errorResponse(400, "Your input exceeds the context window of this model.")],
    gemini: [sendJson(200, { candidates: [{ finishReason: "MALFORMED_FUNCTION_CALL" }] })],
    vertex: [READ_NOTES, { says: "" }],
  };
  const { review, sentTo } = await changeWithProviders(({ kind }, earlier) => turns[kind][earlier], NOTES);
  const { outcomes } = await review(Object.keys(turns));

  for (const kind of Object.keys(turns)) {
    expect([outcomes[kind].status, sentTo(kind).at(-1)?.body.tools], kind).toEqual(["ok", undefined]);
  }
});
