import { formatNumber } from "../../../base/text/text.ts";
import { type Failure, MAX_REPLY_BYTES } from "../../reviewer.ts";
import type { Feature } from "../dialect.ts";
import { RATE_LIMIT_WAITS_MS } from "./rate-limit.ts";

/** Why another model may do better. */
export type BackupCase = "unavailable" | "gone" | "denied" | "refused" | "stalled";

/** A failure, and what may get round it. */
export type Fault = Failure &
  Readonly<{
    /** The wait before each further try. */
    waitsMs?: readonly number[];
    forBackup?: BackupCase;
    /** The provider's own words, in brackets, to be kept when the backup answers. */
    said?: string;
    /** The model had begun to write, so the request may be billed. */
    isAfterOutput?: boolean;
    /** The request surely reached no model. Under a cost cap, every other failure counts as paid. */
    isUnbilled?: boolean;
    /** The endpoint found fault with the request, and its message points at these parts, likeliest first. */
    blames?: readonly Feature[];
    /** The endpoint found fault with the request, and may not have said why. */
    isBadRequest?: boolean;
  }>;

export class CallError extends Error {
  constructor(readonly fault: Fault) {
    super(fault.reason);
  }
}

export const TOO_LARGE: Fault = {
  kind: "call",
  reason: `The reply is over the limit of ${formatNumber(MAX_REPLY_BYTES / 1e6)} MB. Try another model.`,
};

export const SHORT_WAITS_MS = [400, 1200];

export function rateLimited(modelId: string, said: string, waitsMs = RATE_LIMIT_WAITS_MS): Fault {
  const reason = `${modelId} is rate-limited ${said}. Try again later, or lower --concurrency.`;
  return { kind: "call", reason, waitsMs, forBackup: "unavailable" };
}

export function overloaded(modelId: string, said: string): Fault {
  const reason = `${modelId} is overloaded or down ${said}. Try again later, or set backup-model (QUORUM_BACKUP_MODEL).`;
  return { kind: "call", reason, waitsMs: SHORT_WAITS_MS, forBackup: "unavailable" };
}
