import { type Fields, fieldsOf, parseJson } from "../../../base/text/json.ts";

/** Gemini's OpenAI-style endpoint wraps its error in an array. */
const firstOf = (value: unknown): Fields => fieldsOf(Array.isArray(value) ? value[0] : value);

/** What a body holds. A router reports the failure of a provider inside a 200, with the real status as `code`. */
export type BodyContent =
  | Readonly<{ kind: "reply" | "page" | "text" }>
  | Readonly<{ kind: "error"; message: string; status: number | undefined }>;

function messageIn(error: unknown): string {
  if (typeof error === "string") return error;
  const { message, metadata } = fieldsOf(error);
  if (typeof message !== "string") return JSON.stringify(error);
  // OpenRouter's own message is "Provider returned error".
  const { raw } = fieldsOf(metadata);
  return typeof raw === "string" ? `${message}: ${raw}` : message;
}

/** A stream has sent its 200 before it fails, so Anthropic and OpenAI name the status that it would have had. */
const NAMED_STATUSES: ReadonlyMap<unknown, number> = new Map([
  ["rate_limit_error", 429],
  ["rate_limit_exceeded", 429],
  ["api_error", 500],
  ["server_error", 500],
  ["timeout_error", 504],
  ["overloaded_error", 529],
]);

function statusOf({ code, type }: Fields): number | undefined {
  const status = Number(code);
  return status >= 400 && status < 600 ? status : (NAMED_STATUSES.get(code) ?? NAMED_STATUSES.get(type));
}

export function contentOf(body: string, isOk: boolean): BodyContent {
  const parsed = parseJson(body);
  if (parsed === undefined) return { kind: body.trimStart().startsWith("<") ? "page" : "text" };
  const json = firstOf(parsed);
  const isError = !isOk || json.object === "error" || json.type === "error";
  // OpenAI's `response.failed` event has it inside the response.
  const error = json.error || firstOf(json.choices).error || fieldsOf(json.response).error || (isError && json);
  if (!error) return { kind: "reply" };
  return { kind: "error", message: messageIn(error), status: statusOf(fieldsOf(error)) };
}
