import type { Question } from "../../reviewer.ts";
import type { Feature, ModelResponse } from "../dialect.ts";
import { textOf } from "../final-text.ts";
import { TOOL_DEFINITIONS } from "../tools.ts";

const TOOL = `(${TOOL_DEFINITIONS.map(({ name }) => name).join("|")})`;

/** How chat templates write a tool call. It stays text when the server has no parser for the model's way. */
const WRITTEN_CALLS = [
  // Hermes, Qwen, Mistral, Gemma, DeepSeek, Kimi, Llama and others mark it.
  /[<[`|｜]\s*(\w+:)?(tool|function)[_▁ -]?(call|code|use|request)|<function[=\s>]|<\|python_tag\|>|<invoke\b/i,
  // gpt-oss addresses it.
  /\bto=functions\./,
  /"(arguments|parameters|tool_calls)"\s*:/,
  new RegExp(`"\\w+"\\s*:\\s*"(functions\\.)?${TOOL}"`),
  new RegExp(`\\b${TOOL}\\s*(\\(\\s*(\\w+\\s*=|["'{])|\\{)|<${TOOL}[\\s>]|^Action:\\s*${TOOL}\\b`, "m"),
];

/** Holds a list that the reply's schema asks for, such as `findings`. A finding may well quote a tool call. */
function holdsAnswer(text: string, { properties = {} }: Question["schema"]): boolean {
  return Object.keys(properties as object).some((field) => new RegExp(`\\b${field}["']?\\s*:\\s*\\[`).test(text));
}

/**
 * The parts of a request that a server took without a word and then mishandled, likeliest first. What such a reply
 * holds is never used: reasoning may hold a draft that the model went on to reject.
 */
export function mishandledIn(reply: ModelResponse, { schema }: Question): Feature[] {
  const hasEnded = ["stop", "other", "tool-calls"].includes(reply.finishReason.unified);
  if (!hasEnded || reply.content.some(({ type }) => type === "tool-call")) return [];
  const text = textOf(reply).trim();
  const reasoning = textOf(reply, "reasoning");
  const words = text || reasoning;
  if (!holdsAnswer(words, schema) && WRITTEN_CALLS.some((form) => form.test(words))) return ["tools"];
  if (text !== "") return [];
  if (reply.finishReason.unified === "tool-calls") return ["tools"];
  // LM Studio enforces a schema from the first token, so the model never gets to close its reasoning.
  return reasoning.includes("{") ? ["schema", "tools"] : [];
}
