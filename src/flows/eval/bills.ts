import { join } from "node:path";
import { sum } from "../../base/collections.ts";
import { readVersionedFile, type VersionedFile, writeVersionedFile } from "../../base/files/versioned-file.ts";
import { sha256 } from "../../base/hash.ts";
import type { Report } from "../../finding/report.ts";
import { totalCost } from "../../render/figures.ts";
import type { Traffic } from "./traffic.ts";

/** What some calls cost, what they sent, and how long they were waited for. Null when it is not known. */
export type Bill = Traffic & Readonly<{ costUsd: number | null; ms: number | null }>;

export const FREE: Bill = { costUsd: 0, ms: 0, requests: 0, rounds: 0, bytes: 0 };
export const UNKNOWN: Bill = { costUsd: null, ms: null, requests: null, rounds: null, bytes: null };

export function oneAfterAnother(bills: readonly Bill[]): Bill {
  const total = (key: keyof Bill): number | null => totalCost(bills.map((bill) => bill[key]));
  return {
    costUsd: total("costUsd"),
    ms: total("ms"),
    requests: total("requests"),
    rounds: total("rounds"),
    bytes: total("bytes"),
  };
}

export function together(bills: readonly Bill[]): Bill {
  const longest = (key: keyof Bill): number | null => {
    const figures = bills.map((bill) => bill[key]);
    return figures.every((figure) => figure !== null) ? Math.max(0, ...figures) : null;
  };
  return { ...oneAfterAnother(bills), ms: longest("ms"), rounds: longest("rounds") };
}

const isBill = (data: unknown): data is Bill =>
  [Object(data).costUsd, Object(data).ms].every((figure) => figure === null || typeof figure === "number");

/**
 * The bill for the calls that a review made. A reply from the cache looks free, so each bill is kept under `key`, and
 * a review that made no call gets the one from when it did. Undefined if there is none.
 */
export async function billFor(
  report: Report,
  traffic: Traffic,
  folder: string,
  key: unknown,
): Promise<Bill | undefined> {
  const name = sha256(JSON.stringify(key));
  const file: VersionedFile<Bill> = { path: join(folder, "bills", `${name}.json`), version: 1, holds: isBill };
  // These are a cache: a damaged one is a miss, and a full disk must not end the run.
  if (sum(report.reviewers.map(({ calls }) => calls)) === 0) {
    const kept = await readVersionedFile(file).catch(() => undefined);
    // A bill may have been kept without its traffic.
    return kept && { ...UNKNOWN, ...kept };
  }
  const bill = { ...together(report.reviewers.map(({ costUsd, ms }) => ({ ...FREE, costUsd, ms }))), ...traffic };
  await writeVersionedFile(file, bill).catch(() => {});
  return bill;
}
