import { expect, test } from "vitest";
import { completion, sendJson } from "../../../support/scripted-model.ts";
import { ALL_KINDS, CLEAN, changeWithProviders } from "../support/providers.ts";

const page = (status: number) => (response) =>
  response.writeHead(status, { "content-type": "text/html" }).end("<!DOCTYPE html><title>Sign in</title>");

function endless(response) {
  const more = () => response.write(" ".repeat(100_000), (error) => error || more());
  response.writeHead(200, { "content-type": "application/json" });
  more();
}

test.each([
  ["is empty", { says: "" }, /empty/],
  ["is cut off, though it reads as clean", { isCutOffAfter: CLEAN.says }, /cut off/],
  ["spent its limit on reasoning", { isCutOffAfter: "" }, /reasoning.*--effort/],
  ["is a refusal", { refuses: "I can't help with that." }, /refused|can't help/],
  ["is prose only", { says: "Looks good to me." }, /JSON|prose/],
  [
    "is an error inside a 200",
    sendJson(200, { error: { message: "The upstream call failed" } }),
    /upstream call failed/,
  ],
  ["is a proxy's page", page(200), /HTML page.*_BASE_URL/],
  ["is JSON of another shape", sendJson(200, { hello: "world" }), /format.*_BASE_URL|empty/],
  ["has no end", endless, /2 MB/],
])("a reply that %s fails the review, on every kind", async (_, deed, reason) => {
  const { review, received } = await changeWithProviders(() => deed);
  const { code, report, outcomes } = await review(ALL_KINDS);

  expect([code, report.status, report.coverage.reviewed]).toEqual([3, "failed", []]);
  for (const name of ALL_KINDS) {
    expect(outcomes[name], name).toMatchObject({ status: "failed", reason: expect.stringMatching(reason) });
  }
  // No model is asked twice, and only a refusal goes to a backup.
  expect(new Set(received.map(({ kind, model }) => kind + model)).size).toBe(received.length);
  if (!("refuses" in deed)) expect(received).toHaveLength(ALL_KINDS.length);
});

test("a reply that never comes fails at the timeout, and the command ends", async () => {
  const { review } = await changeWithProviders(
    ({ kind }) =>
      (response) =>
        kind === "xai" && response.write("{"),
  );
  const { code, outcomes } = await review(ALL_KINDS, ["--timeout", "1"]);

  expect(code).toBe(3);
  for (const name of ALL_KINDS) expect(outcomes[name].reason, name).toContain("--timeout");
});

test("how a chat completion ends decides whether it counts", async () => {
  const ends = {
    refusal: completion({ content: null, refusal: "No." }),
    aborted: completion({ content: CLEAN.says }, "insufficient_system_resource"),
    "error-in-choice": sendJson(200, { choices: [{ message: { content: CLEAN.says }, error: { message: "Broke" } }] }),
    "no-choice": sendJson(200, { choices: [] }),
    "ok-eos": completion({ content: CLEAN.says }, "eos"),
    "ok-unsaid": sendJson(200, { choices: [{ message: { content: CLEAN.says } }] }),
  };
  const { review } = await changeWithProviders(({ model }) => ends[model]);
  const { outcomes } = await review(Object.keys(ends).map((model) => `openai-compatible:${model}`));

  for (const model of Object.keys(ends)) {
    expect(outcomes[`openai-compatible:${model}`].status, model).toBe(model.startsWith("ok") ? "ok" : "failed");
  }
});

test("a prompt that Gemini blocks is a refusal", async () => {
  const { review } = await changeWithProviders(() => sendJson(200, { promptFeedback: { blockReason: "SAFETY" } }));
  expect((await review(["gemini"])).outcome.reason).toMatch(/filter.*SAFETY/);
});

test("beside a working reviewer, a failed one is a warning", async () => {
  const { box } = await changeWithProviders(({ kind }) => (kind === "openai" ? { says: "" } : undefined));
  const { code, stdout, stderr } = await box.quorum(["--reviewer", "openai", "--reviewer", "anthropic"]);

  expect(code).toBe(0);
  expect(stdout + stderr).toMatch(/openai.*empty/s);
});
