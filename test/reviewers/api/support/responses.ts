// Each API's response to what a model does. Every one counts 10,000 tokens in, 8,000 of them cached, and 1,000 out.

export type Deed = { says: string } | { calls: string; with: object } | { isCutOffAfter: string } | { refuses: string };

export const SIGNATURE = "c2lnbmVkIHRob3VnaHQ=";

export const wordsOf = (deed: Deed): string => ("calls" in deed ? "" : Object.values(deed)[0]);

export function endOf(deed: Deed, ends: [says: string, calls: string, isCutOff: string, refuses: string]): string {
  return ends[["says", "calls", "isCutOffAfter", "refuses"].findIndex((name) => name in deed)];
}

export const anthropicResponse = (deed: Deed) => ({
  type: "message",
  id: "msg_1",
  role: "assistant",
  content: [
    { type: "thinking", thinking: "", signature: SIGNATURE },
    "calls" in deed
      ? { type: "tool_use", id: "toolu_1", name: deed.calls, input: deed.with }
      : { type: "text", text: wordsOf(deed) },
  ],
  stop_reason: endOf(deed, ["end_turn", "tool_use", "max_tokens", "refusal"]),
  usage: { input_tokens: 1500, cache_creation_input_tokens: 500, cache_read_input_tokens: 8000, output_tokens: 1000 },
});

function responsesItem(deed: Deed) {
  if ("calls" in deed) {
    return {
      type: "function_call",
      id: "fc_1",
      call_id: "call_1",
      name: deed.calls,
      arguments: JSON.stringify(deed.with),
    };
  }
  const part =
    "refuses" in deed
      ? { type: "refusal", refusal: deed.refuses }
      : { type: "output_text", text: wordsOf(deed), annotations: [] };
  return { type: "message", id: "msg_1", role: "assistant", status: "completed", content: [part] };
}

export const responsesResponse = (deed: Deed) => ({
  id: "resp_1",
  object: "response",
  status: "isCutOffAfter" in deed ? "incomplete" : "completed",
  error: null,
  incomplete_details: "isCutOffAfter" in deed ? { reason: "max_output_tokens" } : null,
  output: [
    { type: "reasoning", id: "rs_1", status: "completed", summary: [], encrypted_content: SIGNATURE },
    responsesItem(deed),
  ],
  usage: { input_tokens: 10_000, input_tokens_details: { cached_tokens: 8000 }, output_tokens: 1000 },
});

export function geminiResponse(deed: Deed) {
  const part =
    "calls" in deed
      ? { functionCall: { name: deed.calls, args: deed.with }, thoughtSignature: SIGNATURE }
      : { text: wordsOf(deed) };
  const finishReason = endOf(deed, ["STOP", "STOP", "MAX_TOKENS", "SAFETY"]);
  return {
    candidates: [{ content: { role: "model", parts: [part] }, finishReason }],
    usageMetadata: {
      promptTokenCount: 10_000,
      cachedContentTokenCount: 8000,
      candidatesTokenCount: 400,
      thoughtsTokenCount: 600,
    },
  };
}

export function chatResponse(deed: Deed, charges = {}) {
  const call = "calls" in deed && { name: deed.calls, arguments: JSON.stringify(deed.with) };
  const message = call
    ? { content: null, tool_calls: [{ id: "call_1", type: "function", function: call }] }
    : { content: wordsOf(deed) };
  const finish_reason = endOf(deed, ["stop", "tool_calls", "length", "content_filter"]);
  return {
    id: "chatcmpl-1",
    object: "chat.completion",
    choices: [{ index: 0, message: { role: "assistant", ...message }, finish_reason }],
    usage: {
      prompt_tokens: 10_000,
      prompt_tokens_details: { cached_tokens: 8000 },
      completion_tokens: 1000,
      total_tokens: 11_000,
      ...charges,
    },
  };
}

export const ollamaResponse = (deed: Deed) => ({
  message: {
    role: "assistant",
    content: wordsOf(deed),
    ...("calls" in deed && { tool_calls: [{ function: { name: deed.calls, arguments: deed.with } }] }),
  },
  done: true,
  done_reason: endOf(deed, ["stop", "stop", "length", "stop"]),
  prompt_eval_count: 10_000,
  eval_count: 1000,
});
