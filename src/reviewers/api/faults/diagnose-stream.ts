import type { Endpoint } from "../endpoint.ts";
import { diagnoseConnection } from "./diagnose-connection.ts";
import { type Fault, SHORT_WAITS_MS } from "./fault.ts";

const lookForProxy = ({ baseUrl }: Endpoint): string =>
  `Try again. If it happens again, look in the log of the server or proxy at ${baseUrl}.`;

export const brokenOff = (endpoint: Endpoint): Fault => ({
  kind: "call",
  reason: `The stream broke off before the reply was finished. ${lookForProxy(endpoint)}`,
  waitsMs: SHORT_WAITS_MS,
});

/** Why a response that had begun could not be read to its end. The server was reached, so the next may come whole. */
export function diagnoseBreak(error: unknown, endpoint: Endpoint): Fault {
  const fault = diagnoseConnection(error, endpoint);
  return fault.kind === "fatal" ? brokenOff(endpoint) : fault;
}

export const garbled = (endpoint: Endpoint): Fault => ({
  kind: "call",
  reason: `The stream is garbled: one of its events is no JSON object. ${lookForProxy(endpoint)}`,
  waitsMs: SHORT_WAITS_MS,
});

/** The stream came whole, so another would be no better. The server's plain replies may be. */
export const outOfFormat = ({ baseUrl, baseUrlVariable }: Endpoint): Fault => ({
  kind: "call",
  reason: `The stream of ${baseUrl} is not in this provider's format, or lacks its finish. Check ${baseUrlVariable}.`,
  blames: ["stream"],
});

/** The model may still be at work, and be paid for it, so it is not asked again. */
export const stalled = (seconds: number): Fault => ({
  kind: "call",
  reason: `The reply began, and then stalled for ${seconds} s. Try again, or raise --idle-timeout if the model thinks in silence for longer.`,
  forBackup: "stalled",
});
