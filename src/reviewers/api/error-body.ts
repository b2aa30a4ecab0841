type Fields = Readonly<Record<string, unknown>>;

const fieldsOf = (value: unknown): Fields => (typeof value === "object" && value !== null ? (value as Fields) : {});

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

export function contentOf(body: string, isOk: boolean): BodyContent {
  let json: Fields;
  try {
    json = firstOf(JSON.parse(body));
  } catch {
    return { kind: body.trimStart().startsWith("<") ? "page" : "text" };
  }
  const error = json.error || firstOf(json.choices).error || (!isOk || json.object === "error" ? json : undefined);
  if (!error) return { kind: "reply" };
  const code = Number(fieldsOf(error).code);
  return { kind: "error", message: messageIn(error), status: code >= 400 && code < 600 ? code : undefined };
}
