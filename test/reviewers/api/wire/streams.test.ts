import type { ServerResponse } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { openApiReviewer } from "../../../../src/reviewers/api/api-reviewer.ts";
import { parseSeat } from "../../../../src/reviewers/kinds.ts";
import { reply, sendJson } from "../../../support/scripted-model.ts";
import { ALL_KINDS, CLEAN, changeWithProviders, errorResponse, keyOf } from "../support/providers.ts";
import { chatResponse } from "../support/responses.ts";
import { chatStream, sendStream } from "../support/streams.ts";

/** Every kind with a named model, which has no backup. */
const NAMED = ALL_KINDS.map((name) => `${name.split(":")[0]}:named`);
const IN_TEXT = NAMED.filter((name) => !name.startsWith("bedrock"));
const LOCAL = ["openai-compatible:local"];
const TWO_CALLS_IN_TURN = ["--lens", "code,security", "--concurrency", "1"];

const bytesOf = (events: (string | Uint8Array)[]) => Buffer.concat(events.map((event) => Buffer.from(event)));
const notOk = (report) => report.reviewers.filter(({ status }) => status !== "ok");

async function ask(name: string, env: Record<string, string>, question = {}) {
  const reviewer = await openApiReviewer(parseSeat(name), { env, cwd: ".", effort: "medium" });
  const schema = { type: "object", properties: { findings: { type: "array", items: { type: "string" } } } };
  const { signal } = new AbortController();
  return reviewer.ask({ instructions: "Review.", prompt: "A change.", schema, signal, ...question });
}

test.each([
  ["a plain body in place of a stream", ({ plain }) => sendJson(200, plain(CLEAN))],
  ["a plain body that is labelled a stream", ({ plain }) => sendStream([JSON.stringify(plain(CLEAN), null, 2)])],
  ["a plain body after keep-alives", ({ plain }) => sendStream([": wait\n\n", " \n", JSON.stringify(plain(CLEAN))])],
  ["a stream that is labelled JSON", ({ events }) => sendStream(events(CLEAN), "application/json")],
])("%s is read without asking again, on every kind", async (_, answer) => {
  const { review, received } = await changeWithProviders(answer);
  const { report } = await review(NAMED);

  expect(notOk(report)).toEqual([]);
  expect(report.reviewers.map(({ inputTokens }) => inputTokens)).toEqual(NAMED.map(() => 10_000));
  expect(received).toHaveLength(NAMED.length);
});

test("a server that refuses streams is asked without, once, and may then stream all the same", async () => {
  const { review, sentTo } = await changeWithProviders(({ asksForStream, events }, earlier) => {
    if (asksForStream) return errorResponse(400, "Your organization must be verified to stream this model.");
    return earlier === 1 ? undefined : sendStream(events(CLEAN));
  });
  const { report } = await review(NAMED, TWO_CALLS_IN_TURN);

  expect(notOk(report)).toEqual([]);
  for (const name of NAMED) {
    expect(
      sentTo(name.split(":")[0]).map(({ asksForStream }) => asksForStream),
      name,
    ).toEqual([true, false, false]);
  }
});

test("a server that refuses only stream_options keeps its stream", async () => {
  const refusal = sendJson(422, { detail: [{ type: "extra_forbidden", loc: ["body", "stream_options"] }] });
  const { review, received } = await changeWithProviders(({ body }) => (body.stream_options ? refusal : undefined));
  const { outcome } = await review(LOCAL, TWO_CALLS_IN_TURN);

  expect(outcome.status).toBe("ok");
  expect(received.map(({ body }) => [body.stream, "stream_options" in body])).toEqual([
    [true, true],
    [true, false],
    [true, false],
  ]);
});

test("a gateway that only streams, and refuses tools without saying so, keeps its stream", async () => {
  const { review, received } = await changeWithProviders(({ body }) => {
    if (!body.stream) return errorResponse(400, "Stream must be set to true");
    return body.tools ? errorResponse(400, "Bad request") : undefined;
  });
  const { outcome } = await review(LOCAL, TWO_CALLS_IN_TURN);
  expect([outcome.status, received.map(({ asksForStream }) => asksForStream)]).toEqual([
    "ok",
    [true, false, true, true],
  ]);
});

test("a server whose streams never say how they ended is asked for plain replies", async () => {
  const { review, received } = await changeWithProviders(({ asksForStream, events }) =>
    asksForStream ? sendStream(events(CLEAN).filter((event) => !event.includes('"stop"'))) : undefined,
  );
  const { outcome } = await review(LOCAL, TWO_CALLS_IN_TURN);
  expect([outcome.status, received.map(({ asksForStream }) => asksForStream)]).toEqual(["ok", [true, false, false]]);
});

test("Gemini's stream is also read as the array that it is without its query", async () => {
  const { env } = await changeWithProviders(({ events }) =>
    sendStream([`[${events(CLEAN).map((event) => event.slice("data: ".length))}]`], "application/json"),
  );
  expect(await ask("gemini:named", env)).toMatchObject({ text: CLEAN.says });
});

test.each(NAMED)("%s gives the same text wherever the network splits its stream", async (name) => {
  let run = { says: "", cuts: [0] };
  const { env } = await changeWithProviders(({ events }) => async (response) => {
    const bytes = bytesOf(events({ says: run.says }));
    const ends = [...run.cuts.map((cut) => cut % bytes.length).sort((a, b) => a - b), bytes.length];
    for (const [index, end] of ends.entries()) {
      response.write(bytes.subarray(ends[index - 1] ?? 0, end));
      await sleep(1);
    }
    response.end();
  });
  const unit = fc.constantFrom("a", " ", "\n", "\r\n", "语", "🙂", "\u2028", '"', "data: [DONE]", ": ");
  const runs = fc.record({
    says: fc.string({ unit, maxLength: 30 }).map((text) => `.${text}`),
    cuts: fc.array(fc.oneof(fc.nat(12), fc.nat()), { minLength: 4, maxLength: 12 }),
  });
  const property = fc.asyncProperty(runs, async (next) => {
    run = next;
    expect(await ask(name, env)).toMatchObject({ text: next.says });
  });
  await fc.assert(property, { seed: 1, numRuns: 8 });
});

test.each(NAMED)("a stream of %s that ends before its finish is a failure, however much of it came", async (name) => {
  const deeds = [{ says: '{"findings":[]}' }, { calls: "read", with: { path: "a" } }];
  const FINISH = /"message_stop"|response\.completed|"finishReason"|"finish_reason":"|"done":true|messageStop/;
  const { env, received } = await changeWithProviders(({ model, events }) => {
    const [deed, share] = model.split("-").map(Number);
    const all = events(deeds[deed]);
    const finish = all.findIndex((event) => FINISH.test(Buffer.from(event).toString()));
    // In tenths of the way to the finish, and then halfway into it.
    const whole = all.slice(0, Math.ceil((finish * Math.min(share, 10)) / 10));
    return sendStream(share > 10 ? [...whole, all[finish].slice(0, 30)] : whole);
  });
  const models = [0, 1].flatMap((deed) => [1, 4, 7, 9, 10, 11].map((share) => `${deed}-${share}`));
  const answers = await Promise.all(models.map((model) => ask(name.replace("named", model), env)));

  for (const answer of answers) expect(answer.failure?.reason).toMatch(/broke off|cut the reply off|not JSON/);
  expect(received.length).toBeLessThanOrEqual(3 * models.length);
});

test.each([
  ["data: [DONE]\n\n", { text: CLEAN.says }],
  ["", { failure: { reason: expect.stringContaining("broke off") } }],
])("a stream with an empty finish in each event is whole only by its end mark: %j", async (end, expected) => {
  const event = JSON.stringify({
    error: null,
    choices: [{ index: 0, delta: { content: CLEAN.says }, finish_reason: "" }],
  });
  const { env } = await changeWithProviders(() => sendStream([`data: ${event}\n\n`, end]));
  expect(await ask(LOCAL[0], env)).toMatchObject(expected);
});

test.each([
  { delta: { content: "The gateway does not know opensesame." }, finish_reason: "stop" },
  { delta: { content: "{" }, finish_reason: "unknown opensesame" },
])("a header's value is hidden where a gateway repeats it in %j", async (choice) => {
  const { box, env } = await changeWithProviders(() =>
    sendStream([`data: ${JSON.stringify({ choices: [choice] })}\n\n`]),
  );
  const { stdout, stderr } = await box.quorum(["-r", LOCAL[0]], {
    env: { ...env, OPENAI_COMPATIBLE_HEADERS: "X-Pass: opensesame" },
  });
  expect(stdout + stderr).toContain("[key]");
  expect(stdout + stderr).not.toContain("opensesame");
});

/** The whole of a clean answer has come when the damage does. */
const damaged =
  (damage: (kind: string) => string) =>
  ({ kind, events }) => {
    const all = events(CLEAN);
    const afterText = all.findIndex((event) =>
      /content_block_stop","index":1|content_part\.done|"finishReason"|"finish_reason":"|"done":true/.test(event),
    );
    return sendStream(all.toSpliced(afterText, 0, damage(kind)));
  };
const asEvent = (kind: string, data: string) => (kind === "ollama" ? `${data}\n` : `data: ${data}\n\n`);

test.each([
  ["an event that is not JSON", (kind) => asEvent(kind, '{"choices":[{"del'), /garbled/],
  ["an event that is no object", (kind) => asEvent(kind, "7"), /garbled/],
  ["a line that is no event", () => "<html>Bad gateway</html>\n\n", /garbled/],
  [
    "an error",
    (kind) =>
      asEvent(
        kind,
        JSON.stringify({
          error: { message: `The tool stream cannot go on for ${kind === "ollama" ? "you" : keyOf(kind)}` },
        }),
      ),
    /cannot go on/,
  ],
])("a stream that holds %s fails the review, though the rest reads as clean", async (_, damage, reason) => {
  const { review, received } = await changeWithProviders(damaged(damage));
  const { code, outcomes, stdout, stderr } = await review(IN_TEXT);

  expect(code).toBe(3);
  for (const name of IN_TEXT) expect(outcomes[name].reason, name).toMatch(reason);
  expect(stdout + stderr).not.toContain("dummy-key");
  expect(received.filter(({ asksForStream }) => !asksForStream)).toEqual([]);
});

test("a passing fault inside a stream is retried, and the cost of the lost reply is unknown", async () => {
  const errors = {
    anthropic: 'event: error\ndata: {"type":"error","error":{"type":"overloaded_error","message":"Busy"}}\n\n',
    openai: 'data: {"type":"response.failed","response":{"error":{"code":"server_error","message":"Oops"}}}\n\n',
    openrouter: 'data: {"error":{"code":502,"message":"Lost"},"choices":[{"delta":{},"finish_reason":"error"}]}\n\n',
    "openai-compatible": 'error: {"code":500,"message":"Slot lost"}\n\n',
  };
  const { review, received } = await changeWithProviders((request, earlier) =>
    earlier ? undefined : damaged((kind) => errors[kind])(request),
  );
  const { report, outcome } = await review(["anthropic:claude-opus-4-5", "openai", "openrouter", ...LOCAL]);
  expect([notOk(report), received.length, outcome.costUsd]).toEqual([[], 8, null]);
});

test("a stream that stalls ends at the idle timeout, and is not sent again", async () => {
  const { review, received } = await changeWithProviders(
    ({ events }) =>
      (response) =>
        response.write(bytesOf(events(CLEAN).slice(0, 3))),
  );
  const { code, outcomes } = await review(NAMED, ["--idle-timeout", "0.5"]);

  expect([code, received.length]).toEqual([3, NAMED.length]);
  for (const name of NAMED) expect(outcomes[name].reason, name).toMatch(/stalled for 0.5 s.*--idle-timeout/);
});

test("the idle timeout spares a slow start, a slow stream and one that is kept alive", async () => {
  const slowly =
    (pieces: string[], startMs = 0) =>
    async (response: ServerResponse) => {
      await sleep(startMs);
      for (const piece of pieces) await Promise.all([response.write(piece), sleep(startMs ? 0 : 150)]);
      response.end();
    };
  const { review, received } = await changeWithProviders(({ model, events }) => {
    if (model === "late") return slowly(events(CLEAN), 2500);
    if (model === "slow") return slowly(events({ says: CLEAN.says.padEnd(140) }));
    return slowly([events(CLEAN)[0], ...Array(16).fill(": PROCESSING\n\n"), events(CLEAN).slice(1).join("")]);
  });
  const { report } = await review(
    ["ollama:late", "openai-compatible:slow", "openrouter:alive"],
    ["--idle-timeout", "2"],
  );
  expect([notOk(report), received.length]).toEqual([[], 3]);
});

test("a reply is whole at its end mark, though the server leaves the connection open", async () => {
  const { review } = await changeWithProviders(
    ({ events }) =>
      (response) =>
        response.write(bytesOf(events(CLEAN))),
  );
  expect(notOk((await review(["anthropic", "ollama:local", ...LOCAL])).report)).toEqual([]);
});

test("the limit of 2 MB counts what the model wrote, and ends a stream of nothing too", async () => {
  const chunk = (delta: object, fields = {}) => `data: ${JSON.stringify({ choices: [{ delta }], ...fields })}\n\n`;
  const endless = (piece: string) => (response: ServerResponse) => {
    const more = () => response.write(piece, (error) => error || more());
    response.write(chunk({}), more);
  };
  const wrapped = chunk({ reasoning_content: "Hm." }, { id: "x".repeat(100_000) });
  const streams = {
    text: endless(chunk({ content: "x".repeat(50_000) })),
    thoughts: endless(chunk({ reasoning_content: "x".repeat(50_000) })),
    comments: endless(`: ${"x".repeat(50_000)}\n`),
    "one-event": endless("x".repeat(50_000)),
    wrapped: sendStream([...Array(120).fill(wrapped), ...chatStream(chatResponse({ says: JSON.stringify(reply()) }))]),
  };
  const { review, received } = await changeWithProviders(({ model }) => streams[model]);
  const { report } = await review(Object.keys(streams).map((model) => `openai-compatible:${model}`));

  expect(report.reviewers.map(({ reason }) => reason)).toEqual([
    ...Array(4).fill(expect.stringContaining("2 MB")),
    null,
  ]);
  expect(received).toHaveLength(5);
});
