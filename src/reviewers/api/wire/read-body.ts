import { createParser } from "eventsource-parser";
import { parseJson } from "../../../base/text/json.ts";
import { MAX_REPLY_BYTES } from "../../reviewer.ts";
import { CallError, TOO_LARGE } from "../faults/fault.ts";

/** One event of a stream. `isLast` marks one that the end of the body may have cut short. */
export type StreamEvent = Readonly<{ name?: string | undefined; data: string; isLast?: boolean }>;

export type StreamEvents = AsyncIterable<StreamEvent> | Iterable<StreamEvent>;

export type Body =
  | Readonly<{ kind: "plain"; text: string }>
  | Readonly<{ kind: "events"; events: StreamEvents }>
  /** AWS's event stream, which its SDK decodes. */
  | Readonly<{ kind: "binary"; chunks: AsyncIterable<Uint8Array> }>;

/** Blank lines and comments keep a connection alive, also ahead of a plain body. */
const withoutKeepAlives = (text: string): string => text.replace(/^(\s*:.*[\r\n])+/, "").trimStart();

const SERVER_SENT_EVENTS = /^(data|event|id|retry|error):/;
/** A whole object on the first line, and another after it, or Ollama's word that more will come. */
const JSON_LINES = /^\{[^\n]*(\}\r?\n\s*\{|"done":\s*false)/;
/** Both are told within the first line or two. */
const HEAD_LENGTH = 100_000;

async function* prepend<T>(first: T, rest: AsyncIterator<T>): AsyncGenerator<T> {
  yield first;
  for (let next = await rest.next(); !next.done; next = await rest.next()) yield next.value;
}

async function* decode(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const chunk of chunks) yield decoder.decode(chunk, { stream: true });
}

async function* serverSentEvents(texts: AsyncIterable<string>): AsyncGenerator<StreamEvent> {
  const events: StreamEvent[] = [];
  const parser = createParser({
    onEvent: ({ event, data }) => events.push({ name: event, data }),
    // The standard says to skip a line that is no field, but it may be a damaged piece of the answer.
    // llama.cpp once sent its errors in such a line.
    onError: ({ field, value = "", line = "" }) =>
      events.push(field === "error" ? { name: field, data: value } : { data: line }),
  });
  for await (const text of texts) {
    parser.feed(text);
    yield* events.splice(0);
  }
  parser.feed("\n\n");
  yield* events.map((event) => ({ ...event, isLast: true }));
}

async function* jsonLines(texts: AsyncIterable<string>): AsyncGenerator<StreamEvent> {
  let rest = "";
  for await (const text of texts) {
    const lines = text.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines.map((data) => ({ data }));
  }
  yield { data: rest, isLast: true };
}

/** Gemini streams a JSON array when a gateway drops the query that asks for events. */
function wholeBody(text: string): Body {
  const json: unknown = /^\[\s*\{\s*"candidates":\s*\[/.test(text) && parseJson(text);
  if (Array.isArray(json)) return { kind: "events", events: json.map((item) => ({ data: JSON.stringify(item) })) };
  return { kind: "plain", text };
}

/** Tells a stream from a plain body by its first bytes, since gateways ignore `stream` and mislabel what they send. */
export async function readBody(source: AsyncGenerator<Uint8Array>, isOk: boolean): Promise<Body> {
  const first = await source.next();
  if (first.done) return { kind: "plain", text: "" };
  const chunks = prepend(first.value, source);
  // A binary event starts with its length in four bytes, and none is as long as 16 MB.
  if (isOk && first.value[0] === 0) return { kind: "binary", chunks };

  const texts = decode(chunks);
  let text = "";
  let size = 0;
  for (let next = await texts.next(); !next.done; next = await texts.next()) {
    size += Buffer.byteLength(next.value);
    const isUndecided = text.length < HEAD_LENGTH;
    text += next.value;
    if (isUndecided) {
      text = withoutKeepAlives(text);
      if (SERVER_SENT_EVENTS.test(text)) return { kind: "events", events: serverSentEvents(prepend(text, texts)) };
      if (JSON_LINES.test(text)) return { kind: "events", events: jsonLines(prepend(text, texts)) };
    }
    if (size > MAX_REPLY_BYTES) throw new CallError(TOO_LARGE);
  }
  return isOk ? wholeBody(text) : { kind: "plain", text };
}
