// Each API's plain response as the events of its stream. Texts come in small pieces, as they do from a model.
import type { ServerResponse } from "node:http";

export const piecesOf = (text?: string | null): string[] => text?.match(/.{1,9}/gsu) ?? [];
const event = (data: unknown) => `data: ${JSON.stringify(data)}\n\n`;
const namedEvent = (data: { type: string }) => `event: ${data.type}\n${event(data)}`;

function anthropicBlock(block) {
  if (block.type === "text") {
    return { empty: { text: "" }, deltas: piecesOf(block.text).map((text) => ({ type: "text_delta", text })) };
  }
  if (block.type === "tool_use") {
    const pieces = piecesOf(JSON.stringify(block.input));
    return { empty: { input: {} }, deltas: pieces.map((partial_json) => ({ type: "input_json_delta", partial_json })) };
  }
  const thoughts = piecesOf(block.thinking).map((thinking) => ({ type: "thinking_delta", thinking }));
  const signature = { type: "signature_delta", signature: block.signature };
  return { empty: { thinking: "", signature: "" }, deltas: [...thoughts, signature] };
}

export const anthropicStream = ({ content, stop_reason, stop_details, usage, ...message }) =>
  [
    { type: "message_start", message: { ...message, content: [], usage: { ...usage, output_tokens: 1 } } },
    { type: "ping" },
    ...content.flatMap((block, index) => {
      const { empty, deltas } = anthropicBlock(block);
      return [
        { type: "content_block_start", index, content_block: { ...block, ...empty } },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ];
    }),
    { type: "message_delta", delta: { stop_reason, stop_details }, usage: { output_tokens: usage.output_tokens } },
    { type: "message_stop" },
  ].map(namedEvent);

function responsesItem(item, output_index: number) {
  const at = { item_id: item.id, output_index };
  const deltas = (name: string, text: string, fields = {}) =>
    piecesOf(text).map((delta) => ({ type: `response.${name}.delta`, ...at, ...fields, delta }));
  const parts = (item.content ?? []).flatMap((part, content_index) => [
    { type: "response.content_part.added", ...at, content_index, part: { ...part, text: "", refusal: "" } },
    ...deltas(part.type, part.text ?? part.refusal, { content_index }),
    { type: "response.content_part.done", ...at, content_index, part },
  ]);
  const empty = { function_call: { arguments: "" }, message: { content: [] } }[item.type];
  return [
    { type: "response.output_item.added", output_index, item: { ...item, ...empty, status: "in_progress" } },
    ...parts,
    ...deltas("function_call_arguments", item.arguments),
    { type: "response.output_item.done", output_index, item: { ...item, status: "completed" } },
  ];
}

export function responsesStream(plain) {
  const status = plain.incomplete_details ? "incomplete" : "completed";
  const response = { created_at: 1, model: "model", ...plain, status };
  const start = { ...response, status: "in_progress", output: [], usage: null, incomplete_details: null };
  return [
    { type: "response.created", response: start },
    ...response.output.flatMap(responsesItem),
    { type: `response.${status}`, response },
  ].map((data, sequence_number) => namedEvent({ ...data, sequence_number }));
}

export function geminiStream({ candidates: [{ content, finishReason }], usageMetadata }) {
  const parts = content.parts.flatMap((part) =>
    part.text ? piecesOf(part.text).map((text) => ({ ...part, text })) : part,
  );
  return [
    ...parts.map((part) => ({ candidates: [{ content: { role: "model", parts: [part] } }] })),
    { candidates: [{ content: { role: "model", parts: [{ text: "" }] }, finishReason }], usageMetadata },
  ].map((data) => event(data).replaceAll("\n", "\r\n"));
}

/** The token counts come only when they are asked for, unless the provider always sends them. */
export function chatStream({ choices: [{ message, finish_reason }], usage, ...rest }, hasUsage = true) {
  const chunk = (fields: object) => event({ ...rest, object: "chat.completion.chunk", ...fields });
  const delta = (delta: object, finish_reason = null) => chunk({ choices: [{ index: 0, delta, finish_reason }] });
  const calls = (message.tool_calls ?? []).flatMap((call, index) => [
    { index, ...call, function: { name: call.function.name, arguments: "" } },
    ...piecesOf(call.function.arguments).map((piece) => ({ index, function: { arguments: piece } })),
  ]);
  return [
    delta({ role: "assistant", content: "" }),
    ...["reasoning_content", "content"].flatMap((field) =>
      piecesOf(message[field]).map((piece) => delta({ [field]: piece })),
    ),
    ...calls.map((call) => delta({ tool_calls: [call] })),
    delta({}, finish_reason),
    ...(hasUsage ? [chunk({ choices: [], usage })] : []),
    "data: [DONE]\n\n",
  ];
}

export function ollamaStream({ message: { role, thinking, content, tool_calls }, ...end }) {
  const pieces = [
    ...piecesOf(thinking).map((piece) => ({ content: "", thinking: piece })),
    ...piecesOf(content).map((piece) => ({ content: piece })),
    ...(tool_calls ? [{ content: "", tool_calls }] : []),
  ];
  return [
    ...pieces.map((piece) => ({ message: { role, ...piece }, done: false })),
    { message: { role, content: "" }, ...end },
  ].map((data) => `${JSON.stringify(data)}\n`);
}

export const sendStream =
  (events: (string | Uint8Array)[], contentType = "text/event-stream") =>
  (response: ServerResponse) => {
    response.writeHead(200, { "content-type": contentType });
    for (const piece of events) response.write(piece);
    response.end();
  };
