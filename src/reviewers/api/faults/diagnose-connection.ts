import { messageOf } from "../../../base/errors.ts";
import type { Endpoint } from "../endpoint.ts";
import { type Fault, SHORT_WAITS_MS } from "./fault.ts";

const LOST = /ECONNRESET|EPIPE|ETIMEDOUT|EAI_AGAIN|UND_ERR_(SOCKET|CONNECT_TIMEOUT|RES_CONTENT_LENGTH_MISMATCH)/;
const NEVER_CONNECTED = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|CONNECT_TIMEOUT/;
const UNTRUSTED = /CERT|UNABLE_TO_VERIFY/;

const rootCause = (error: unknown): unknown => (error instanceof Error && error.cause ? rootCause(error.cause) : error);

/** Why no whole response came. */
export function diagnoseConnection(error: unknown, { baseUrl, baseUrlVariable }: Endpoint): Fault {
  const cause = rootCause(error);
  const code = cause instanceof Error && "code" in cause ? String(cause.code) : "";
  const detail = messageOf(cause).trim() || code;
  const isUnbilled = NEVER_CONNECTED.test(code) || UNTRUSTED.test(code);
  if (LOST.test(code)) {
    const reason = `The connection to ${baseUrl} broke (${detail}). Check the network, and try again.`;
    return { kind: "call", reason, waitsMs: SHORT_WAITS_MS, isUnbilled };
  }
  const nextStep = UNTRUSTED.test(code)
    ? "If a proxy or a private authority signs its certificate, set NODE_EXTRA_CA_CERTS to that authority's file."
    : `Check that the server is up, and check ${baseUrlVariable} and HTTPS_PROXY.`;
  return { kind: "fatal", reason: `Cannot reach ${baseUrl} (${detail}). ${nextStep}`, isUnbilled };
}
