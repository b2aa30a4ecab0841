import { MAX_REPLY_BYTES } from "../../reviewer.ts";
import type { Connection, DialectModel, Model, ModelResponse, Request, Run } from "../dialect.ts";
import type { Endpoint } from "../endpoint.ts";
import { diagnoseConnection } from "../faults/diagnose-connection.ts";
import { diagnoseResponse, diagnoseStreamError } from "../faults/diagnose-response.ts";
import { brokenOff, diagnoseBreak, garbled, outOfFormat, stalled } from "../faults/diagnose-stream.ts";
import { contentOf } from "../faults/error-body.ts";
import { CallError, type Fault, TOO_LARGE } from "../faults/fault.ts";
import { collectStream, type OnPiece } from "./collect-stream.ts";
import { readBody, type StreamEvent, type StreamEvents } from "./read-body.ts";

/** One request and its response. The SDK's model must be made with this `fetch`, and be called through `run`. */
type Exchange = Readonly<{ fetch: typeof fetch; run: Run }>;

/**
 * A stream wraps each token in hundreds of bytes, so the reply's limit counts only what the model wrote. This bounds
 * the rest: what may come while the reply does not grow. OpenAI's last four events each repeat the whole reply.
 */
const MAX_FILLER_BYTES = 5 * MAX_REPLY_BYTES;

const EVENT_TYPES = { events: "text/event-stream", binary: "application/vnd.amazon.eventstream" };

/** The standard's way is a comment, which never gets here. Gateways also name an event so, or put the word in its data. */
const KEEP_ALIVE = /^\W*(type\W+)?(ping|keep-?alive|heartbeat)\W*$/i;

const isKeepAlive = ({ name = "", data }: StreamEvent): boolean =>
  data.trim() === "" || KEEP_ALIVE.test(name) || KEEP_ALIVE.test(data);

/** Some gateways put `"error": null` in every event, and the SDKs take the key alone for an error. */
const withoutNullError = (data: string): string =>
  /"error":\s*null/.test(data) ? JSON.stringify({ ...JSON.parse(data), error: undefined }) : data;

/** Providers refuse JSON that holds half of a surrogate pair. `JSON.stringify` writes only such halves as escapes. */
const wellFormed = (json: string): string =>
  json.replace(/\\(\\|ud[89a-f][0-9a-f]{2})/g, (sequence, rest) => (rest === "\\" ? sequence : "\ufffd"));

/** After a timeout or another error of a gateway, the model behind it may have done its work. */
const isTurnedAway = (status: number): boolean =>
  (status >= 300 && status < 499 && status !== 408) || status === 503 || status === 529;

/** Reads a stream or a plain body, whichever comes, and every provider's faults in one way. */
function openExchange(connection: Connection, endpoint: Endpoint, request: Request): Exchange {
  const { modelId } = connection;
  const { idleSeconds, onActivity, onRequest } = request.question;
  const hangUp = new AbortController();
  /** The SDKs wrap, replace or swallow what is thrown at them, so the first fault is kept here. */
  let fault: Fault | undefined;
  let received: Readonly<{ response: Response; isStream: boolean }> | undefined;
  let readsStream = !request.refused.has("stream");
  let sawEndMark = false;
  let isChatFormat = false;
  let replyBytes = 0;
  let fillerBytes = 0;
  let silence: NodeJS.Timeout | undefined;

  function fail(found: Fault): CallError {
    fault ??= replyBytes > 0 ? { ...found, isAfterOutput: true } : found;
    hangUp.abort();
    return new CallError(fault);
  }

  async function* bytesOf({ body }: Response): AsyncGenerator<Uint8Array> {
    // Until the response begins, a server may be loading its model, queueing, or writing a whole plain reply.
    if (idleSeconds) silence = setTimeout(() => fail(stalled(idleSeconds)), idleSeconds * 1000);
    try {
      for await (const chunk of body ?? []) {
        silence?.refresh();
        fillerBytes += chunk.length;
        if (fillerBytes > MAX_FILLER_BYTES) throw new CallError(TOO_LARGE);
        yield chunk;
      }
    } catch (error) {
      throw fail(error instanceof CallError ? error.fault : diagnoseBreak(error, endpoint));
    }
  }

  const errorIn = (data: string): Fault => diagnoseStreamError(data, endpoint, modelId, replyBytes > 0);

  function faultIn({ name, data, isLast }: StreamEvent): Fault | undefined {
    const { kind } = contentOf(data, true);
    if (kind === "error" || name === "error") return errorIn(data);
    if (kind === "reply" && data.trimStart().startsWith("{")) return undefined;
    return isLast ? brokenOff(endpoint) : garbled(endpoint);
  }

  /** Hands the SDK only whole events that hold JSON and no error, in the one form that it reads. */
  async function* checked(events: StreamEvents): AsyncGenerator<Uint8Array> {
    for await (const event of events) {
      sawEndMark = event.data.trim() === "[DONE]";
      if (sawEndMark) return;
      if (isKeepAlive(event)) continue;
      const found = faultIn(event);
      if (found) throw fail(found);
      isChatFormat ||= event.data.includes('"choices":');
      yield Buffer.from(`data: ${withoutNullError(event.data).replace(/[\r\n]/g, " ")}\n\n`);
    }
  }

  async function receive(...[input, init]: Parameters<typeof fetch>): Promise<NonNullable<typeof received>> {
    clearTimeout(silence);
    const signal = AbortSignal.any([hangUp.signal, ...(init?.signal ? [init.signal] : [])]);
    const sent = typeof init?.body === "string" ? wellFormed(init.body) : init?.body;
    onRequest?.(Buffer.byteLength(String(sent)));
    // A redirect would carry the key and the code to a host that the user did not choose.
    const response = await connection.fetch(input, { ...init, body: sent, signal, redirect: "manual" });
    const body = await readBody(bytesOf(response), response.ok);
    if (body.kind === "binary" || (body.kind === "events" && response.ok)) {
      const chunks = body.kind === "binary" ? body.chunks : checked(body.events);
      return {
        response: new Response(chunks, { headers: { "content-type": EVENT_TYPES[body.kind] } }),
        isStream: true,
      };
    }
    const text = body.kind === "plain" ? body.text : await firstData(body.events);
    const found = diagnoseResponse(response, text, endpoint, modelId);
    if (found) throw new CallError({ ...found, isUnbilled: isTurnedAway(response.status) });
    return { response: new Response(text), isStream: false };
  }

  const checkedFetch: typeof fetch = async (input, init) => {
    // Google's SDK asks again by itself to continue a long reply.
    if (received?.response.bodyUsed) received = undefined;
    received ??= await receive(input, init).catch((error) => {
      throw fail(error instanceof CallError ? error.fault : diagnoseConnection(error, endpoint));
    });
    if (received.isStream !== readsStream) throw new Error("The other kind of response came.");
    return received.response;
  };

  const onPiece: OnPiece = (kind, text) => {
    replyBytes += Buffer.byteLength(text);
    if (replyBytes > MAX_REPLY_BYTES) throw fail(TOO_LARGE);
    if (text !== "") fillerBytes = 0;
    if (kind === "reasoning") onActivity?.({ kind: "thinking" });
    if (kind === "text" && text.trim() !== "") onActivity?.({ kind: "writing" });
  };

  function whyUnfinished(error: unknown): Fault {
    // An error that the provider sent is plain data. One that the SDK raised is an `Error`.
    if (error && !(error instanceof Error)) return errorIn(JSON.stringify({ error }));
    const isMisshapen = sawEndMark || (error as Error | undefined)?.name === "AI_TypeValidationError";
    return isMisshapen ? outOfFormat(endpoint) : brokenOff(endpoint);
  }

  /** Some servers put an empty reason in every event, so there only the end mark shows that nothing is missing. */
  const isFinish = (reason: string | undefined): boolean => (reason === "" ? sawEndMark : reason !== undefined);

  async function read(...[model, options]: Parameters<Run>): Promise<ModelResponse> {
    if (!readsStream) return model.doGenerate(options);
    const outcome = await collectStream((await model.doStream(options)).stream, onPiece);
    if (fault) throw new CallError(fault);
    // OpenRouter's SDK makes up a finish for any stream that has begun a tool call.
    if ("content" in outcome && (!isChatFormat || isFinish(outcome.finishReason.raw))) return outcome;
    throw fail(whyUnfinished("error" in outcome ? outcome.error : undefined));
  }

  const run: Run = async (model, options) => {
    try {
      return await read(model, options).catch((error) => {
        if (fault || !received || received.isStream === readsStream) throw error;
        // The SDK has one reader for each kind. The other one is given the same response: nothing is sent again.
        readsStream = received.isStream;
        return read(model, options);
      });
    } catch (error) {
      // Events in text were checked before the SDK saw them. Binary ones fail in its decoder when they are cut or damaged.
      const isBinary = received?.response.headers.get("content-type") === EVENT_TYPES.binary;
      if (received?.isStream) fail(isBinary ? brokenOff(endpoint) : outOfFormat(endpoint));
      throw fault ? new CallError(fault) : error;
    } finally {
      clearTimeout(silence);
      hangUp.abort();
    }
  };

  return { fetch: checkedFetch, run };
}

/** The dialect's model, with an exchange of its own for each request. */
export function connectModel(
  connect: (connection: Connection) => DialectModel,
  connection: Connection,
  endpoint: Endpoint,
): Model {
  return {
    ...connect(connection),
    async generate(request) {
      const { fetch, run } = openExchange(connection, endpoint, request);
      return connect({ ...connection, fetch }).generate(request, run);
    },
  };
}

/** A gateway that only streams sends its rejections as an event too. */
async function firstData(events: StreamEvents): Promise<string> {
  for await (const { data } of events) return data;
  return "";
}
