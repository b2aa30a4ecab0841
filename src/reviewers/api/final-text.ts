import { collapseSpaces, shorten } from "../../text.ts";
import type { Question } from "../reviewer.ts";
import type { Reply } from "./dialect.ts";
import { CallError } from "./fault.ts";

/** Servers that the SDK does not know have other words for a proper end, or none. */
const PROPER_END = /^(|stop\w*|eos\w*|end\w*|complete\w*)$/i;

export const textOf = ({ content }: Reply): string =>
  content.map((part) => (part.type === "text" ? part.text : "")).join("");

function whyCutOff(text: string, { maxOutputTokens }: Question): string {
  const orRaiseCap = maxOutputTokens === undefined ? "" : " or raise --max-cost";
  return text === ""
    ? `The model spent its output limit on reasoning and wrote no answer. Lower --effort${orRaiseCap}.`
    : `The reply was cut off at the model's output limit. Lower --effort${orRaiseCap}, or review fewer files at once.`;
}

function flawOf(reply: Reply, question: Question): string | undefined {
  const { unified, raw = "" } = reply.finishReason;
  const text = textOf(reply).trim();
  if (unified === "length") return whyCutOff(text, question);
  if (unified === "content-filter") {
    const detail = shorten(collapseSpaces(text || raw), 120);
    return `The model refused, or the provider's filter blocked the reply (${detail}). Try another model.`;
  }
  if (reply.content.some(({ type }) => type === "tool-call")) {
    return "The model called a tool instead of answering. Try another model.";
  }
  if (unified === "error" || (unified === "other" && !PROPER_END.test(raw))) {
    return `The provider cut the reply off (${shorten(raw, 60)}). Try again.`;
  }
  if (text !== "") return undefined;
  const hasReasoned = reply.content.some(({ type }) => type === "reasoning") || reply.usage.outputTokens.reasoning;
  return hasReasoned
    ? "The reply is empty: the model reasoned and wrote no answer. Lower --effort, or try another model."
    : "The reply is empty. Try again, or try another model.";
}

/** The text of a reply that ended as it should. */
export function finalText(reply: Reply, question: Question): string {
  const reason = flawOf(reply, question);
  if (reason) throw new CallError({ kind: "call", reason });
  return textOf(reply);
}
