import { collapseSpaces, shorten } from "../../../base/text/text.ts";
import { PROVIDERS, variableOf } from "../../../settings/providers.ts";
import type { Feature } from "../dialect.ts";
import { type Endpoint, hideSecrets } from "../endpoint.ts";
import { contentOf } from "./error-body.ts";
import { type Fault, overloaded, rateLimited } from "./fault.ts";
import { RATE_LIMIT_WAITS_MS, requestedWaits } from "./rate-limit.ts";

// Providers agree on little but the words that they use. Gemini and xAI answer a wrong key with a 400.
const WRONG_KEY = /(invalid|incorrect|expired|missing).{0,12}api.?key|api.?key.{0,12}(invalid|not valid|expired)/i;
const NO_QUOTA = /per.?day|daily|insufficient.(quota|credit|balance)|credit balance|(spending|usage) limit/i;
const TOO_LONG =
  /context.(length|window|size)|(prompt|input|request) (is )?too (long|large)|too many (input )?tokens|input (token count|length).{0,40}exceeds|maximum prompt length/i;
/** OpenRouter holds credit back for each request that is under way, and frees it when that ends. */
const CREDIT_IS_HELD = /in.flight.(budget|requests)/i;
/** A filter that stops the request, where others let the model refuse. */
const BLOCKED = /moderation|flagged|content.?(filter|policy|management)|cyber.?policy/i;
const NO_MODEL =
  /model.{0,80}(not.found|not exist|decommissioned|deprecated|retired|discontinued|shut down|end of (its )?life|no longer)|(unknown|invalid|not a valid|no such) model|DeploymentNotFound/i;

const FEATURE_WORDS: readonly (readonly [Feature, RegExp])[] = [
  ["stream usage", /stream_options|include_usage/],
  // "Stream" alone is also in reports of a stream that failed.
  [
    "stream",
    /^(?=.*\bstream(ing|_options)?\b).*(support|allow|permit|unknown|unrecognized|verified|cannot|must|disabled|only|required)/i,
  ],
  ["schema", /response.?(format|schema|mime)|json.?(schema|mode)|structured.output|(config|text)\.format|grammar/i],
  ["tools", /\btool|function.?(call|declaration)/i],
  ["effort", /reasoning|effort|\bthink|encrypted.content/i],
  ["cache", /cache.?(control|key|options|breakpoint|point)/i],
  [
    "system role",
    /(system|developer)\W?.?(role|message|prompt|instruction)|\broles?\b.{0,60}\b(system|developer|user.{1,5}assistant)|user and assistant roles/i,
  ],
  ["max_tokens", /max_completion_tokens/],
  ["output limit", /max.?(completion|output|new)?.?tokens/i],
];

/** Statuses with which servers refuse a part of a request. OpenRouter uses 404, and llama.cpp 500. */
const MAY_REFUSE_A_FEATURE = [200, 400, 404, 422, 500, 501];

export type Rejection = Readonly<{ status: number; headers: Headers; body: string; said: string }>;

export const quote = (text: string, endpoint: Endpoint): string =>
  shorten(collapseSpaces(hideSecrets(text, endpoint)), 300);

function checkBaseUrl({ kind, baseUrl, baseUrlVariable, isMoved }: Endpoint): string {
  if (!isMoved) return "Check the network and its proxy.";
  const isUsuallyVersioned = kind === "openai-compatible" || /\/v\d/.test(PROVIDERS[kind].baseUrl ?? "");
  if (isUsuallyVersioned && !/\/v\d/.test(baseUrl))
    return `Check ${baseUrlVariable}: it probably needs /v1 at its end.`;
  if (kind === "openai" || kind === "xai")
    return `Check ${baseUrlVariable}. For a server without the Responses API, use \`openai-compatible\`.`;
  return `Check ${baseUrlVariable}.`;
}

function wrongKey(said: string, endpoint: Endpoint): Fault {
  const { keyVariable } = endpoint;
  const headersVariable = variableOf(endpoint.kind, "HEADERS");
  const problem = endpoint.key ? "The key was refused" : "The endpoint wants a key";
  const gateway = endpoint.isMoved ? ` A gateway may want a header of its own: check ${headersVariable}.` : "";
  const nextStep = keyVariable ? `Set ${keyVariable} to a valid key.${gateway}` : `Send one in ${headersVariable}.`;
  return { kind: "fatal", reason: `${problem} ${said}. ${nextStep}` };
}

function lackOfCredit({ status, body, said }: Rejection, modelId: string): Fault | undefined {
  if (status === 402 && CREDIT_IS_HELD.test(body)) {
    const reason = `Other requests hold the account's credit ${said}. Lower --concurrency, or add credit.`;
    return { kind: "call", reason, waitsMs: RATE_LIMIT_WAITS_MS, forBackup: "unavailable" };
  }
  if (status === 402 || (status < 500 && NO_QUOTA.test(body))) {
    const reason = `${modelId} is out of quota ${said}. Check your plan, or set backup-model (QUORUM_BACKUP_MODEL).`;
    return { kind: "fatal", reason, forBackup: "unavailable" };
  }
  return undefined;
}

function lackOfAccess(rejection: Rejection, endpoint: Endpoint, modelId: string): Fault | undefined {
  const { status, body, said } = rejection;
  const { keyVariable } = endpoint;
  const headersVariable = variableOf(endpoint.kind, "HEADERS");
  if (status === 401 || WRONG_KEY.test(body)) return wrongKey(said, endpoint);
  const noCredit = lackOfCredit(rejection, modelId);
  if (noCredit) return noCredit;
  if (status < 500 && BLOCKED.test(status === 403 ? body : said)) {
    const reason = `The request was blocked ${said}. Try another model, or set backup-model (QUORUM_BACKUP_MODEL).`;
    return { kind: "call", reason, said, forBackup: "refused" };
  }
  if (status !== 403) return undefined;
  return {
    kind: "fatal",
    reason: `Access was denied ${said}. Check that ${keyVariable ?? headersVariable} may use ${modelId}.`,
    ...((body.includes(modelId) || NO_MODEL.test(body)) && { said, forBackup: "denied" }),
  };
}

function lackOfCapacity({ status, headers, body, said }: Rejection, modelId: string): Fault | undefined {
  if (status === 429) return rateLimited(modelId, said, requestedWaits(headers, body));
  return status >= 500 || status === 408 || /overloaded/i.test(body) ? overloaded(modelId, said) : undefined;
}

function wrongRequest({ status, body, said }: Rejection, endpoint: Endpoint, modelId: string): Fault {
  if (status === 410 || NO_MODEL.test(body) || (status === 404 && body.includes(modelId) && /model/i.test(body))) {
    const pull = endpoint.kind === "ollama" ? `Run \`ollama pull ${modelId}\`, or name` : "Name";
    const reason = `The model ${modelId} is unknown or retired ${said}. ${pull} another: \`${endpoint.kind}:MODEL\`.`;
    return { kind: "fatal", reason, said, forBackup: "gone" };
  }
  if (status === 404 || status === 405) {
    const nextStep = endpoint.isMoved ? checkBaseUrl(endpoint) : `Check that the model ${modelId} still exists.`;
    const reason = `Nothing was found at ${endpoint.baseUrl} ${said}. ${nextStep}`;
    return { kind: "fatal", reason, said, ...(status === 404 && { forBackup: "gone" }) };
  }
  const reason = `The endpoint answered with an error ${said}. Try again, or try another model.`;
  return { kind: "call", reason, isBadRequest: status === 400 || status === 422 };
}

function causeOf(rejection: Rejection, endpoint: Endpoint, modelId: string): Fault {
  const { status, body, said } = rejection;
  const known = endpoint.explain?.(rejection, modelId) ?? lackOfAccess(rejection, endpoint, modelId);
  if (known) return known;
  if (status === 413 || (status === 429 ? /request too large/i : TOO_LONG).test(body)) {
    const nextStep = endpoint.kind === "ollama" ? "Raise OLLAMA_CONTEXT_LENGTH, or use" : "Use";
    const reason = `The prompt is too long for ${modelId} ${said}. ${nextStep} a model with a larger context.`;
    return { kind: "too-long", reason };
  }
  // A model may be called `phi4-reasoning`.
  const isNamed = (words: RegExp): boolean => words.test(words.test(modelId) ? said.replaceAll(modelId, "") : said);
  const named = MAY_REFUSE_A_FEATURE.includes(status) ? FEATURE_WORDS.filter(([, words]) => isNamed(words)) : [];
  const fault = lackOfCapacity(rejection, modelId) ?? wrongRequest(rejection, endpoint, modelId);
  return { ...fault, blames: named.map(([feature]) => feature) };
}

/** A response that says when to come back is of a fault that passes, whatever its status. */
function diagnoseRejection(rejection: Rejection, endpoint: Endpoint, modelId: string): Fault {
  const fault = causeOf(rejection, endpoint, modelId);
  const waitsMs = requestedWaits(rejection.headers);
  return waitsMs && fault.kind !== "too-long" ? { ...fault, waitsMs } : fault;
}

/** An error among a stream's events. Once the model has written, the request was taken, and no part of it is to blame. */
export function diagnoseStreamError(data: string, endpoint: Endpoint, modelId: string, isAfterOutput: boolean): Fault {
  const content = contentOf(data, false);
  const { message, status = 200 } = content.kind === "error" ? content : { message: data };
  const said = `(${quote(message, endpoint)})`;
  const fault = diagnoseRejection({ status, headers: new Headers(), body: data, said }, endpoint, modelId);
  return isAfterOutput ? { ...fault, blames: [], isBadRequest: false } : fault;
}

/** Undefined for a response that the SDK can go on to read. */
export function diagnoseResponse(
  response: Response,
  body: string,
  endpoint: Endpoint,
  modelId: string,
): Fault | undefined {
  const { ok, status, headers } = response;
  const content = contentOf(body, ok);
  if (content.kind === "reply") return undefined;
  if (status >= 300 && status < 400) {
    const target = quote(headers.get("location")?.split("?")[0] ?? "another address", endpoint);
    return { kind: "fatal", reason: `${endpoint.baseUrl} redirects to ${target}. ${checkBaseUrl(endpoint)}` };
  }
  if (content.kind === "error") {
    const said = `(HTTP ${status}: ${quote(content.message, endpoint)})`;
    return diagnoseRejection(
      { status: ok ? (content.status ?? status) : status, headers, body, said },
      endpoint,
      modelId,
    );
  }
  if (content.kind === "page" && (ok || status === 403 || status === 407)) {
    const problem = `${endpoint.baseUrl} answered with an HTML page (HTTP ${status}), probably a proxy's or a web site's.`;
    return { kind: "fatal", reason: `${problem} ${checkBaseUrl(endpoint)}` };
  }
  const text = content.kind === "page" ? "an HTML page" : quote(body, endpoint) || "no body";
  if (ok) return { kind: "call", reason: `The response is not JSON (${text}). Try again. ${checkBaseUrl(endpoint)}` };
  const words = content.kind === "page" ? "" : body;
  return diagnoseRejection({ status, headers, body: words, said: `(HTTP ${status}: ${text})` }, endpoint, modelId);
}
