import fc from "fast-check";
import { expect, test } from "vitest";
import { openApiReviewer } from "../../../../src/reviewers/api/api-reviewer.ts";
import { parseSeat } from "../../../../src/reviewers/kinds.ts";
import { ALL_KINDS, changeWithProviders, keyOf } from "../support/providers.ts";

const FIELDS = ["error", "message", "metadata", "raw", "choices", "candidates", "content", "output", "usage", "object"];

const bodies = (key: string) =>
  fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(null, true, 7, "", "error", `Refused ${key}`, `${"long ".repeat(57)}${key}`),
      fc.array(tie("value"), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom(...FIELDS), tie("value"), { minKeys: 1, maxKeys: 3 }),
    ),
  })).value;

test.each(ALL_KINDS)("whatever %s is answered, it ends in a reply or in a reason without the key", async (name) => {
  let answer = { status: 200, body: "" };
  const { env } = await changeWithProviders(() => (response) => response.writeHead(answer.status).end(answer.body));
  const seat = parseSeat(name);
  // Ollama gets no key, and so cannot repeat one.
  const key = seat.kind === "ollama" ? "" : keyOf(seat.kind);
  const reviewer = await openApiReviewer(seat, { env, cwd: ".", effort: "medium" });
  const schema = { type: "object", properties: { summary: { type: "string" } } };
  const question = { instructions: "Review.", prompt: "A change.", schema, signal: new AbortController().signal };

  const property = fc.asyncProperty(fc.constantFrom(200, 200, 401, 403, 404), bodies(key), async (status, body) => {
    answer = { status, body: JSON.stringify(body) };
    const result = await reviewer.ask(question);
    if ("text" in result) return void expect([status, result.text.trim() === ""]).toEqual([200, false]);
    expect(result.failure.reason).toMatch(/\. \S.*\.$/);
    expect(result.failure.reason).not.toContain("dummy-k");
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});
