import type { Question } from "../reviewer.ts";
import type { ModelResponse } from "./dialect.ts";
import type { Endpoint } from "./endpoint.ts";
import { quote } from "./faults/diagnose-response.ts";
import { CallError, type Fault } from "./faults/fault.ts";

/** Servers that the SDK does not know have other words for a proper end, or none. */
const PROPER_END = /^(|stop\w*|eos\w*|end\w*|complete\w*)$/i;

export const textOf = ({ content }: ModelResponse, type: "text" | "reasoning" = "text"): string =>
  content.map((part) => (part.type === type ? part.text : "")).join("");

function whyCutOff(text: string, { maxOutputTokens }: Question): string {
  const orRaiseCap = maxOutputTokens === undefined ? "" : " or raise --max-cost";
  return text === ""
    ? `The model spent its output limit on reasoning and wrote no answer. Lower --effort${orRaiseCap}.`
    : `The reply was cut off at the model's output limit. Lower --effort${orRaiseCap}, or review fewer files at once.`;
}

function flawOf(reply: ModelResponse, question: Question, endpoint: Endpoint): string | undefined {
  const { unified, raw = "" } = reply.finishReason;
  const text = textOf(reply).trim();
  if (unified === "length") return whyCutOff(text, question);
  if (reply.content.some(({ type }) => type === "tool-call")) {
    return "The model called a tool instead of answering. Try another model.";
  }
  if (unified === "error" || (unified === "other" && !PROPER_END.test(raw))) {
    return `The provider cut the reply off (${quote(raw, endpoint)}). Try again.`;
  }
  if (text !== "") return undefined;
  if (/^\s*\{.*\}\s*$/s.test(textOf(reply, "reasoning"))) {
    return "The reply is empty: the server filed the answer as reasoning. Turn off its reasoning parser, or try another model.";
  }
  const hasReasoned = reply.content.some(({ type }) => type === "reasoning") || reply.usage.outputTokens.reasoning;
  return hasReasoned
    ? "The reply is empty: the model reasoned and wrote no answer. Lower --effort, or try another model."
    : "The reply is empty. Try again, or try another model.";
}

/** Claude gives the category of a refusal, and an explanation, beside the reply. */
function refusalIn(reply: ModelResponse, endpoint: Endpoint): Fault {
  const details = (reply.providerMetadata?.anthropic?.stopDetails ?? {}) as Record<string, string | undefined>;
  const words = [details.category ?? reply.finishReason.raw, details.explanation ?? textOf(reply).trim()];
  const said = `(${quote(words.filter((part) => part && part !== "stop").join(": "), endpoint) || "no reason given"})`;
  const reason = `The model refused, or the provider's filter blocked the reply ${said}. Try another model, or set backup-model (QUORUM_BACKUP_MODEL).`;
  return { kind: "call", reason, said, forBackup: "refused" };
}

/** The text of a reply that ended as it should. */
export function finalText(reply: ModelResponse, question: Question, endpoint: Endpoint): string {
  if (reply.finishReason.unified === "content-filter") throw new CallError(refusalIn(reply, endpoint));
  const reason = flawOf(reply, question, endpoint);
  if (reason) throw new CallError({ kind: "call", reason });
  return textOf(reply);
}
