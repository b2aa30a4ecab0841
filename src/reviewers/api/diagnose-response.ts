import { variableOf } from "../../settings/providers.ts";
import { collapseSpaces, shorten } from "../../text.ts";
import type { Feature } from "./dialect.ts";
import { type Endpoint, hideSecrets } from "./endpoint.ts";
import { contentOf } from "./error-body.ts";
import { type Fault, SHORT_WAITS_MS } from "./fault.ts";
import { waitsForRateLimit } from "./rate-limit.ts";

// Providers agree on little but the words that they use. Gemini and xAI answer a wrong key with a 400.
const WRONG_KEY = /(invalid|incorrect|expired|missing).{0,12}api.?key|api.?key.{0,12}(invalid|not valid|expired)/i;
const NO_QUOTA = /per.?day|daily|insufficient.(quota|credit|balance)|credit balance|(spending|usage) limit/i;
const TOO_LONG =
  /context.(length|window|size)|(prompt|input|request) (is )?too (long|large)|too many (input )?tokens|input (token count|length).{0,40}exceeds|maximum prompt length/i;
const NO_MODEL =
  /model.{0,80}(not.found|not exist|decommissioned|deprecated|retired|no longer)|(unknown|invalid|not a valid|no such) model/i;

const FEATURE_WORDS: readonly (readonly [Feature, RegExp])[] = [
  ["schema", /response.?(format|schema|mime)|json.?(schema|mode)|structured.output|(config|text)\.format|grammar/i],
  ["tools", /\btool|function.?(call|declaration)/i],
  ["effort", /reasoning|effort|\bthink|encrypted.content/i],
  ["cache", /cache.?(control|key)/i],
  ["max_tokens", /max_completion_tokens/],
  ["output limit", /max.?(completion|output|new)?.?tokens/i],
];

/** Statuses with which servers refuse a part of a request. OpenRouter uses 404, and llama.cpp 500. */
const MAY_REFUSE_A_FEATURE = [200, 400, 404, 422, 500, 501];

export type Rejection = Readonly<{ status: number; headers: Headers; body: string; said: string }>;

const quote = (text: string, endpoint: Endpoint): string => shorten(collapseSpaces(hideSecrets(text, endpoint)), 300);

function checkBaseUrl({ kind, baseUrl, baseUrlVariable, isMoved }: Endpoint): string {
  if (!isMoved) return "Check the network and its proxy.";
  if (kind !== "ollama" && !/\/v\d/.test(baseUrl)) return `Check ${baseUrlVariable}: it probably needs /v1 at its end.`;
  if (kind === "openai" || kind === "xai")
    return `Check ${baseUrlVariable}. For a server without the Responses API, use \`openai-compatible\`.`;
  return `Check ${baseUrlVariable}.`;
}

function lackOfAccess({ status, body, said }: Rejection, endpoint: Endpoint, modelId: string): Fault | undefined {
  const { keyVariable } = endpoint;
  const headersVariable = variableOf(endpoint.kind, "HEADERS");
  if (status === 401 || WRONG_KEY.test(body)) {
    const problem = endpoint.key ? "The key was refused" : "The endpoint wants a key";
    const gateway = endpoint.isMoved ? ` A gateway may want a header of its own: check ${headersVariable}.` : "";
    const nextStep = keyVariable ? `Set ${keyVariable} to a valid key.${gateway}` : `Send one in ${headersVariable}.`;
    return { kind: "fatal", reason: `${problem} ${said}. ${nextStep}` };
  }
  if (status === 402 || (status < 500 && NO_QUOTA.test(body))) {
    const reason = `${modelId} is out of quota ${said}. Check your plan, or set backup-model (QUORUM_BACKUP_MODEL).`;
    return { kind: "fatal", reason, isUnavailable: true };
  }
  if (status !== 403) return undefined;
  if (/moderation|flagged/i.test(body))
    return { kind: "call", reason: `The request was blocked ${said}. Try another model.` };
  return {
    kind: "fatal",
    reason: `Access was denied ${said}. Check that ${keyVariable ?? headersVariable} may use ${modelId}.`,
  };
}

function lackOfCapacity({ status, headers, body, said }: Rejection, modelId: string): Fault | undefined {
  if (status === 429) {
    const reason = `${modelId} is rate-limited ${said}. Try again later, or lower --concurrency.`;
    return { kind: "call", reason, waitsMs: waitsForRateLimit(headers, body), isUnavailable: true };
  }
  if (status < 500 && status !== 408 && !/overloaded/i.test(body)) return undefined;
  const reason = `${modelId} is overloaded or down ${said}. Try again later, or set backup-model (QUORUM_BACKUP_MODEL).`;
  return { kind: "call", reason, waitsMs: SHORT_WAITS_MS, isUnavailable: true };
}

function wrongRequest({ status, body, said }: Rejection, endpoint: Endpoint, modelId: string): Fault {
  if (NO_MODEL.test(body) || (status === 404 && body.includes(modelId) && /model/i.test(body))) {
    const pull = endpoint.kind === "ollama" ? `Run \`ollama pull ${modelId}\`, or name` : "Name";
    const reason = `The model ${modelId} is unknown or retired ${said}. ${pull} another: \`${endpoint.kind}:MODEL\`.`;
    return { kind: "fatal", reason };
  }
  if (status === 404 || status === 405) {
    const nextStep = endpoint.isMoved ? checkBaseUrl(endpoint) : `Check that the model ${modelId} still exists.`;
    return { kind: "fatal", reason: `Nothing was found at ${endpoint.baseUrl} ${said}. ${nextStep}` };
  }
  const reason = `The endpoint answered with an error ${said}. Try again, or try another model.`;
  return { kind: "call", reason, isBadRequest: status === 400 || status === 422 };
}

function diagnoseRejection(rejection: Rejection, endpoint: Endpoint, modelId: string): Fault {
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
