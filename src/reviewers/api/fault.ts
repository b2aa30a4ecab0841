import type { Failure } from "../reviewer.ts";
import type { Feature } from "./dialect.ts";

/** A failure, and what may get round it. */
export type Fault = Failure &
  Readonly<{
    /** The wait before each further try. */
    waitsMs?: readonly number[];
    /** Overloaded or out of quota: a case for the backup model. */
    isUnavailable?: boolean;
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

export const SHORT_WAITS_MS = [400, 1200];
