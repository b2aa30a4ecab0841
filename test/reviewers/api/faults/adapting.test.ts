import { expect, test } from "vitest";
import { sendJson } from "../../../support/scripted-model.ts";
import { CLEAN, changeWithProviders, errorResponse } from "../support/providers.ts";
import { chatResponse, ollamaResponse } from "../support/responses.ts";

const TWO_CALLS_IN_TURN = ["--lens", "code,security", "--concurrency", "1"];

test.each([
  ["response_format", ["--no-explore"], errorResponse(400, "This response_format type is unavailable now")],
  ["reasoning_effort", ["--effort", "high"], sendJson(422, { detail: [{ loc: ["body", "reasoning_effort"] }] })],
  ["tools", [], errorResponse(400, '"auto" tool choice requires --enable-auto-tool-choice')],
  ["tools", [], errorResponse(404, "No endpoints found that support tool use.")],
  ["tools", [], errorResponse(500, "tools param requires --jinja flag")],
  ["tools", [], errorResponse(400, "Bad request")],
])("an endpoint that refuses %s is asked again without it, and from then on (%#)", async (field, flags, refusal) => {
  const { review, received } = await changeWithProviders(({ body }) => (field in body ? refusal : undefined));
  const { report } = await review(["openai-compatible:local"], [...TWO_CALLS_IN_TURN, ...flags]);

  expect(report.status).toBe("reviewed");
  expect(received.map(({ body }) => field in body)).toEqual([true, false, false]);
});

test("an endpoint that refuses one thing after another loses only those", async () => {
  const { review, received } = await changeWithProviders(({ body }) => {
    const field = ["tools", "response_format"].find((name) => name in body);
    return field ? errorResponse(400, `Unsupported parameter: '${field}'`) : undefined;
  });
  const { report } = await review(["openai-compatible:local"], ["--effort", "high"]);

  expect(report.status).toBe("reviewed");
  expect(received).toHaveLength(3);
  expect(Object.keys(received[2].body).sort()).toEqual([
    "messages",
    "model",
    "reasoning_effort",
    "stream",
    "stream_options",
  ]);
});

test("under a cost cap, an output limit above the model's own is lowered", async () => {
  const tooLarge = errorResponse(400, "Invalid 'max_output_tokens': integer above maximum value.");
  const { review, received } = await changeWithProviders(({ body }) =>
    body.max_output_tokens > 8192 ? tooLarge : undefined,
  );
  const { report } = await review(["openai:gpt-4o"], ["--max-cost", "50"]);

  expect(report.status).toBe("reviewed");
  expect(received[0].body.max_output_tokens).toBeGreaterThan(8192);
  expect(received.at(-1)?.body.max_output_tokens).toBeLessThanOrEqual(8192);
});

test("a request that stays bad fails with the endpoint's words", async () => {
  const { review, received } = await changeWithProviders(() => errorResponse(400, "Roles must alternate"));
  const { code, outcome } = await review(["openai-compatible:local"]);
  expect([code, received.length, outcome.reason]).toEqual([3, 2, expect.stringContaining("Roles must alternate")]);
});

async function twoFileChange(whenBothAreSent) {
  const setting = await changeWithProviders((request) =>
    request.raw.includes("prices.reduce") && request.raw.includes("taxRate") ? whenBothAreSent(request) : undefined,
  );
  setting.box.write({ "tax.js": "export const taxRate = 0.2;\n" });
  return setting;
}

test("a prompt that is too long is split, in whatever words the provider says so", async () => {
  const complaints = {
    anthropic: errorResponse(400, "prompt is too long: 210000 tokens > 200000 maximum"),
    "openai:a": errorResponse(400, "Your input exceeds the context window of this model."),
    "openai:b": errorResponse(429, "Request too large for b on tokens per min (TPM): Limit 30000, Requested 41000."),
    gemini: errorResponse(
      400,
      "The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).",
    ),
    xai: errorResponse(400, "This model's maximum prompt length is 131072 but the request contains 140000 tokens."),
    "openai-compatible:c": errorResponse(400, "request (9000 tokens) exceeds the available context size (8192 tokens)"),
    "openai-compatible:d": (response) => response.writeHead(413).end("<html>Request Entity Too Large</html>"),
    "ollama:e": sendJson(400, { error: "the input length exceeds the context length" }),
  };
  const { review, received } = await twoFileChange(
    ({ kind, model }) => complaints[kind] ?? complaints[`${kind}:${model}`],
  );
  const { report } = await review(Object.keys(complaints));

  expect(report).toMatchObject({ status: "reviewed", coverage: { reviewed: ["cart.js", "tax.js"] } });
  expect(report.reviewers.filter(({ status }) => status !== "ok")).toEqual([]);
  expect(received).toHaveLength(3 * Object.keys(complaints).length);
});

test("a prompt that Ollama cut in silence is not taken for reviewed", async () => {
  const { review, received } = await twoFileChange(({ kind }) =>
    kind === "ollama"
      ? sendJson(200, { ...ollamaResponse(CLEAN), prompt_eval_count: 2048 })
      : sendJson(200, { ...chatResponse(CLEAN, { prompt_tokens: 1026 }), system_fingerprint: "fp_ollama" }),
  );
  const { report } = await review(["ollama:old", "openai-compatible:old"]);
  expect([report.status, received.length]).toEqual(["reviewed", 6]);
});

test("when even one file is cut, the failure names Ollama's setting", async () => {
  const cut = sendJson(200, { ...ollamaResponse(CLEAN), prompt_eval_count: 2048 });
  const { review, received } = await changeWithProviders(() => cut);
  const { code, outcome } = await review(["ollama:old"], [], { OLLAMA_CONTEXT_LENGTH: "2048" });

  expect(received[0].body.options.num_ctx).toBe(2048);
  expect([code, outcome.reason]).toEqual([3, expect.stringContaining("OLLAMA_CONTEXT_LENGTH")]);
});
