import { createHash } from "node:crypto";

export const DIGEST_LENGTH = 11;

/** A short hash: markers have little room. */
export const digest = (...parts: readonly unknown[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("base64").slice(0, DIGEST_LENGTH);
