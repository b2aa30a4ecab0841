/** What a model does in one turn: it answers, or calls a tool. A string `input` is a free-form tool's. */
export type Move = { text: string } | { tool: string; input: object | string; namespace?: string };

type Body = ReturnType<typeof JSON.parse>;
type Event = Record<string, unknown>;

export type WireFormat = {
  path: RegExp;
  tools: (body: Body) => string[];
  /** The results of the tool calls so far, as text. */
  results: (body: Body) => string[];
  /** The reply as a stream of events. */
  events: (move: Move, id: string, body: Body) => Event[];
  /** The reply in one piece. */
  whole: (events: Event[], move: Move) => unknown;
};

const asText = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));
const toolNames = (tools: Body[] = []) =>
  tools.flatMap((tool) => (tool.tools ? toolNames(tool.tools) : [tool.name ?? tool.type]));

const anthropic: WireFormat = {
  path: /\/messages(\?|$)/,
  tools: (body) => toolNames(body.tools),
  results: (body) =>
    body.messages
      .flatMap((message) => message.content)
      .flatMap((part) => (part.type === "tool_result" ? [asText(part.content)] : [])),
  events(move, id, { model }) {
    const usage = { input_tokens: 1000, output_tokens: 100 };
    const [block, delta] =
      "text" in move
        ? [
            { type: "text", text: "" },
            { type: "text_delta", text: move.text },
          ]
        : [
            { type: "tool_use", id: `toolu_${id}`, name: move.tool, input: {} },
            { type: "input_json_delta", partial_json: asText(move.input) },
          ];
    return [
      {
        type: "message_start",
        message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage },
      },
      { type: "content_block_start", index: 0, content_block: block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: "text" in move ? "end_turn" : "tool_use" }, usage },
      { type: "message_stop" },
    ];
  },
  whole: ([start, block, , , end]: Body[], move) => ({
    ...start.message,
    ...end.delta,
    content: [{ ...block.content_block, ...("text" in move ? move : { input: move.input }) }],
  }),
};

function responseItem(move: Move, id: string) {
  const done = { id: `item_${id}`, status: "completed" };
  if ("text" in move) {
    return {
      ...done,
      type: "message",
      role: "assistant",
      content: [{ type: "output_text", text: move.text, annotations: [] }],
    };
  }
  const call = { ...done, call_id: `call_${id}`, name: move.tool, namespace: move.namespace };
  return typeof move.input === "string"
    ? { ...call, type: "custom_tool_call", input: move.input }
    : { ...call, type: "function_call", arguments: JSON.stringify(move.input) };
}

const responses: WireFormat = {
  path: /\/responses$/,
  tools: (body) => toolNames([...(body.tools ?? []), ...[body.input].flat().filter((item) => item.tools)]),
  results: (body) =>
    [body.input].flat().flatMap((item) => (/_call_output$/.test(item.type) ? [asText(item.output)] : [])),
  events(move, id, { model }) {
    const item = responseItem(move, id);
    const response = { id: `resp_${id}`, object: "response", created_at: 1, model };
    const details = { input_tokens_details: { cached_tokens: 0 }, output_tokens_details: { reasoning_tokens: 0 } };
    const usage = { input_tokens: 1000, output_tokens: 100, total_tokens: 1100, ...details };
    const place = { item_id: item.id, output_index: 0, content_index: 0 };
    return [
      { type: "response.created", response: { ...response, status: "in_progress", output: [] } },
      { type: "response.output_item.added", output_index: 0, item: "text" in move ? { ...item, content: [] } : item },
      ...("text" in move ? [{ type: "response.output_text.delta", ...place, delta: move.text, logprobs: [] }] : []),
      { type: "response.output_item.done", output_index: 0, item },
      { type: "response.completed", response: { ...response, status: "completed", output: [item], usage } },
    ].map((event, sequence_number) => ({ ...event, sequence_number }));
  },
  whole: (events) => events.at(-1)?.response,
};

const chat: WireFormat = {
  path: /\/chat\/completions$/,
  tools: (body) => toolNames(body.tools?.map((tool) => tool.function ?? tool)),
  results: (body) => body.messages.flatMap(({ role, content }) => (role === "tool" ? [asText(content)] : [])),
  events(move, id, { model }) {
    const chunk = { id, object: "chat.completion.chunk", created: 1, model };
    const delta =
      "text" in move
        ? { content: move.text }
        : {
            tool_calls: [
              {
                index: 0,
                id: `call_${id}`,
                type: "function",
                function: { name: move.tool, arguments: asText(move.input) },
              },
            ],
          };
    return [
      { ...chunk, choices: [{ index: 0, delta: { role: "assistant", ...delta } }] },
      {
        ...chunk,
        choices: [{ index: 0, delta: {}, finish_reason: "text" in move ? "stop" : "tool_calls" }],
        usage: { prompt_tokens: 1000, completion_tokens: 100, total_tokens: 1100 },
      },
    ];
  },
  whole: ([first, last]: Body[]) => ({
    ...last,
    object: "chat.completion",
    choices: [{ ...last.choices[0], message: first.choices[0].delta }],
  }),
};

const gemini: WireFormat = {
  path: /:(stream)?generateContent/i,
  tools: (body) => toolNames(body.tools?.flatMap((tool) => tool.functionDeclarations ?? [])),
  results: (body) =>
    body.contents
      .flatMap(({ parts }) => parts)
      .flatMap(({ functionResponse }) => (functionResponse ? [asText(functionResponse.response)] : [])),
  events(move) {
    const part = "text" in move ? move : { functionCall: { name: move.tool, args: move.input } };
    return [
      {
        candidates: [{ index: 0, content: { role: "model", parts: [part] }, finishReason: "STOP" }],
        usageMetadata: { promptTokenCount: 1000, candidatesTokenCount: 100, totalTokenCount: 1100 },
      },
    ];
  },
  whole: ([event]) => event,
};

export const WIRE_FORMATS = { anthropic, responses, chat, gemini };
