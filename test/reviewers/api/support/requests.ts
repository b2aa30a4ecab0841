// What each API accepts, after its maker's reference: only the fields that Quorum has a use for, and no others.
import { z } from "zod";

const { array, boolean, enum: oneOf, int, literal, looseObject, strictObject: fields, string, union } = z;

const text = string().min(1);
const jsonSchema = looseObject({ type: literal("object") });
const anyObject = looseObject({});
const cache_control = fields({ type: literal("ephemeral") }).optional();

const anthropicText = fields({ type: literal("text"), text, cache_control });
const anthropicBlock = union([
  anthropicText,
  fields({ type: literal("thinking"), thinking: string(), signature: text }),
  fields({ type: literal("tool_use"), id: text, name: text, input: anyObject }),
  fields({ type: literal("tool_result"), tool_use_id: text, content: text, cache_control }),
]);

export const anthropicRequest = fields({
  model: text,
  max_tokens: int().positive(),
  stream: literal(true).optional(),
  system: array(anthropicText).optional(),
  messages: array(fields({ role: oneOf(["user", "assistant"]), content: array(anthropicBlock) })),
  thinking: union([
    fields({ type: literal("adaptive") }),
    fields({ type: literal("enabled"), budget_tokens: int().min(1024) }),
  ]).optional(),
  output_config: fields({
    effort: oneOf(["low", "medium", "high", "xhigh", "max"]).optional(),
    format: fields({ type: literal("json_schema"), schema: jsonSchema }).optional(),
  }).optional(),
  tools: array(fields({ name: text, description: text, input_schema: jsonSchema })).optional(),
}).refine(({ thinking, max_tokens }) => thinking?.type !== "enabled" || thinking.budget_tokens < max_tokens);

const markedText = fields({
  type: literal("input_text"),
  text,
  prompt_cache_breakpoint: fields({ mode: literal("explicit") }),
});

export const responsesRequest = fields({
  model: text,
  store: literal(false),
  stream: literal(true).optional(),
  input: array(
    union([
      fields({ role: oneOf(["system", "developer"]), content: union([text, array(markedText)]) }),
      fields({ role: literal("user"), content: array(fields({ type: literal("input_text"), text })) }),
      fields({ type: literal("reasoning"), id: text, encrypted_content: text, summary: array(anyObject) }),
      fields({ type: literal("function_call"), id: text.optional(), call_id: text, name: text, arguments: text }),
      fields({ type: literal("function_call_output"), call_id: text, output: text }),
    ]),
  ),
  include: array(literal("reasoning.encrypted_content")).optional(),
  max_output_tokens: int().min(16).optional(),
  prompt_cache_key: text.max(64),
  prompt_cache_options: fields({ mode: literal("explicit") }).optional(),
  reasoning: fields({ effort: oneOf(["none", "minimal", "low", "medium", "high", "xhigh", "max"]) }).optional(),
  text: fields({ format: fields({ type: literal("json_schema"), name: text, strict: boolean(), schema: jsonSchema }) }),
  tools: array(
    fields({ type: literal("function"), name: text, description: text, parameters: jsonSchema, strict: boolean() }),
  ).optional(),
});

/** xAI's items also carry the status with which they came. */
export const xaiRequest = responsesRequest.omit({ prompt_cache_options: true }).extend({
  input: array(
    union([
      ...responsesRequest.shape.input.element.options,
      ...responsesRequest.shape.input.element.options.map((item) => item.extend({ status: literal("completed") })),
    ]),
  ),
  reasoning: fields({ effort: oneOf(["none", "low", "medium", "high", "xhigh"]) }).optional(),
  tools: array(fields({ type: literal("function"), name: text, description: text, parameters: jsonSchema })).optional(),
});

const geminiPart = union([
  fields({ text }),
  fields({ functionCall: fields({ id: text.optional(), name: text, args: anyObject }), thoughtSignature: text }),
  fields({ functionResponse: fields({ id: text.optional(), name: text, response: anyObject }) }),
]);

export const geminiRequest = fields({
  systemInstruction: fields({ parts: array(fields({ text })) }).optional(),
  contents: array(fields({ role: oneOf(["user", "model"]), parts: array(geminiPart) })),
  generationConfig: fields({
    maxOutputTokens: int().positive().optional(),
    responseMimeType: literal("application/json").optional(),
    // A subset of OpenAPI, without these features of JSON Schema.
    responseSchema: jsonSchema
      .refine((schema) => !/additionalProperties|anyOf|"type":\[/.test(JSON.stringify(schema)))
      .optional(),
    thinkingConfig: union([
      fields({ thinkingBudget: int().min(512).max(24_576) }),
      fields({ thinkingLevel: oneOf(["minimal", "low", "medium", "high", "xhigh"]) }),
    ]).optional(),
  }),
  tools: array(
    fields({ functionDeclarations: array(fields({ name: text, description: text, parameters: jsonSchema })) }),
  ).optional(),
});

const functionTools = array(
  fields({ type: literal("function"), function: fields({ name: text, description: text, parameters: jsonSchema }) }),
).optional();
const toolCalls = array(
  fields({
    id: text,
    type: literal("function"),
    function: fields({ name: text, arguments: text }),
    extra_content: fields({ google: fields({ thought_signature: text }) }).optional(),
  }),
);
const chatMessage = union([
  fields({ role: oneOf(["system", "user"]), content: union([text, array(anthropicText)]) }),
  fields({ role: literal("assistant"), content: string().nullable(), tool_calls: toolCalls }),
  fields({ role: literal("tool"), tool_call_id: text, content: text, name: text.optional(), cache_control }),
]);

export const chatRequest = fields({
  model: text,
  messages: array(chatMessage),
  stream: literal(true).optional(),
  stream_options: fields({ include_usage: literal(true) }).optional(),
  max_tokens: int().positive().optional(),
  max_completion_tokens: int().positive().optional(),
  reasoning_effort: oneOf(["none", "low", "medium", "high", "xhigh"]).optional(),
  response_format: fields({
    type: literal("json_schema"),
    json_schema: fields({ name: text, strict: boolean(), schema: jsonSchema }),
  }).optional(),
  tools: functionTools,
});

export const openRouterRequest = chatRequest.omit({ reasoning_effort: true }).extend({
  reasoning: fields({ effort: oneOf(["minimal", "low", "medium", "high", "xhigh"]) }),
  provider: fields({ max_price: fields({ prompt: text, completion: text }) }).optional(),
  prompt_cache_options: fields({ mode: literal("explicit") }).optional(),
});

export const ollamaRequest = fields({
  model: text,
  messages: array(
    fields({
      role: oneOf(["system", "user", "assistant", "tool"]),
      content: string(),
      tool_name: text.optional(),
      tool_calls: array(fields({ function: fields({ name: text, arguments: anyObject }) })).optional(),
    }),
  ),
  format: jsonSchema.optional(),
  think: union([boolean(), oneOf(["low", "medium", "high"])]).optional(),
  options: fields({ num_ctx: int().positive(), num_predict: int().positive().optional() }),
  stream: boolean(),
  truncate: literal(false),
  shift: literal(false),
  tools: functionTools,
});
