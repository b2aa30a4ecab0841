import { expect, test } from "vitest";
import { completion, reply, sendJson } from "../../../support/scripted-model.ts";
import { ALL_KINDS, CHANGED_LINE, CLEAN, changeWithProviders, errorResponse } from "../support/providers.ts";
import { chatResponse, SIGNATURE } from "../support/responses.ts";
import { chatStream, sendStream } from "../support/streams.ts";

const TWO_CALLS_IN_TURN = ["--lens", "code,security", "--concurrency", "1"];
const LOCAL = ["openai-compatible:local"];
const NOTES = { "notes.txt": "The cart may be empty.\n" };
const READ_NOTES = { calls: "read", with: { path: "notes.txt" } };

const streamed = (message: object, finish_reason = "stop") =>
  sendStream(chatStream({ ...chatResponse(CLEAN), choices: [{ message, finish_reason }] }));

test("a model that writes its tool call as text is asked without tools, and from then on", async () => {
  const written = [
    '<tool_call>\n{"name": "read", "arguments": {"path": "cart.js"}}\n</tool_call>',
    'Let me look.\n```json\n{"name": "read", "parameters": {"path": "cart.js"}}\n```',
    '{"tool": "search", "text": "total"}',
    "<function=read>\n<parameter=path>cart.js</parameter>\n</function>",
    '[TOOL_CALLS]read[ARGS]{"path": "cart.js"}',
    '[search(text="total")]',
    "<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>read<｜tool▁sep｜>{}",
    '<|channel|>commentary to=functions.read <|message|>{"path":"cart.js"}',
  ];
  const { review, sentTo } = await changeWithProviders(({ model, body }) =>
    body.tools ? { says: written[model] } : undefined,
  );
  const names = written.map((_, index) => `${index % 2 ? "ollama" : "openai-compatible"}:${index}`);
  const { outcomes } = await review(names, TWO_CALLS_IN_TURN);

  for (const [index, name] of names.entries()) {
    expect(outcomes[name], written[index]).toMatchObject({ status: "ok", inputTokens: 30_000 });
    expect(sentTo(`${index}`).map(({ body }) => "tools" in body)).toEqual([true, false, false]);
  }
});

test("an answer that quotes a tool call is an answer", async () => {
  const finding = { file: "cart.js", quote: CHANGED_LINE, title: "An empty cart throws in <tool_call> read(path=x)" };
  const { review, received } = await changeWithProviders(() => ({ says: JSON.stringify(reply(finding)) }));
  const { report } = await review(LOCAL);
  expect([report.findings.length, received.length]).toEqual([1, 1]);
});

test("an answer that lands in the reasoning is asked for again without the schema, and is never used", async () => {
  const draft = { content: "", reasoning_content: CLEAN.says };
  const { review, sentTo } = await changeWithProviders(({ model, body }) => {
    if (!body.response_format && model !== "always") return undefined;
    return model === "plain" ? completion(draft) : streamed(draft);
  });
  const names = ["plain", "streamed", "always"].map((model) => `openai-compatible:${model}`);
  const { report } = await review(names, [...TWO_CALLS_IN_TURN, "--no-explore"]);

  expect(report.reviewers.map(({ reason }) => reason)).toEqual([
    null,
    null,
    expect.stringMatching(/as reasoning.*reasoning parser/),
  ]);
  for (const model of ["plain", "streamed"]) {
    expect(sentTo(model).map(({ body }) => "response_format" in body)).toEqual([true, false, false]);
  }
});

test("a model that refuses the system role gets the instructions from the user, and keeps its tools", async () => {
  const refusals = [
    errorResponse(400, "Unsupported value: 'messages[0].role' does not support 'system' with this model."),
    errorResponse(500, "System role not supported"),
    errorResponse(400, "Developer instruction is not enabled for models/gemma-3-27b-it"),
    errorResponse(400, "Conversation roles must alternate user/assistant/user/assistant/..."),
  ];
  const hasSystemRole = (raw: string) => /"role":"(system|developer)"|"system(Instruction)?":(?!\[\])/.test(raw);
  const kinds = ALL_KINDS.map((name) => name.split(":")[0]);
  const { review, sentTo } = await changeWithProviders(({ kind, raw }) =>
    hasSystemRole(raw) ? refusals[kinds.indexOf(kind) % refusals.length] : undefined,
  );
  const { report } = await review(ALL_KINDS, TWO_CALLS_IN_TURN);

  expect(report.reviewers.filter(({ status }) => status !== "ok")).toEqual([]);
  for (const kind of kinds) {
    const requests = sentTo(kind);
    expect(
      requests.map(({ raw }) => hasSystemRole(raw)),
      kind,
    ).toEqual([true, false, false]);
    expect(requests[1].raw).toMatch(/A round of tools.*prices\.reduce/);
    expect(requests[1].raw).toContain('"tools":');
  }
});

test.each([
  ["are refused", errorResponse(400, "Role 'tool' is not supported")],
  ["turn to text", { says: '<tool_call>{"name": "read"}</tool_call>' }],
])("tools that %s after a round go with their history, and what they found stays", async (_, lapse) => {
  const { review, received } = await changeWithProviders((_, earlier) => [READ_NOTES, lapse][earlier], NOTES);
  const { outcome } = await review(LOCAL);

  expect([outcome.status, received.length]).toEqual(["ok", 3]);
  expect(received[2].body.messages.map(({ role }) => role)).toEqual(["system", "user"]);
  expect(received[2].raw).toContain("1 The cart may be empty.");
  expect(received[2].raw).not.toContain("Use the tools");
});

test("Gemini's thought signatures go back through an OpenAI-style endpoint", async () => {
  const extra_content = { google: { thought_signature: SIGNATURE } };
  const signed = chatResponse(READ_NOTES);
  Object.assign(signed.choices[0].message.tool_calls[0], { extra_content });
  const { review, sentTo } = await changeWithProviders(({ model }, earlier) => {
    if (earlier) return undefined;
    return model === "plain" ? sendJson(200, signed) : sendStream(chatStream(signed));
  }, NOTES);
  await review(["openai-compatible:plain", "openai-compatible:streamed"]);

  for (const model of ["plain", "streamed"]) {
    expect(sentTo(model)[1].body.messages[2].tool_calls).toMatchObject([{ extra_content }]);
  }
});

test("a prompt that Ollama cut is also told in its OpenAI-style stream", async () => {
  const cut = { ...chatResponse(CLEAN, { prompt_tokens: 1026 }), system_fingerprint: "fp_ollama" };
  const { review } = await changeWithProviders(() => sendStream(chatStream(cut)));
  expect((await review(LOCAL)).outcome.reason).toContain("OLLAMA_CONTEXT_LENGTH");
});
