import { createHash } from "node:crypto";
import { join } from "node:path";
import { sum } from "../../base/collections.ts";
import { readVersionedFile, type VersionedFile, writeVersionedFile } from "../../base/versioned-file.ts";
import type { Report } from "../../finding/report.ts";
import { totalCost } from "../../render/figures.ts";

/** What some calls cost, and how long they were waited for. Null when it is not known. */
export type Bill = Readonly<{ costUsd: number | null; ms: number | null }>;

export const FREE: Bill = { costUsd: 0, ms: 0 };
export const UNKNOWN: Bill = { costUsd: null, ms: null };

export const oneAfterAnother = (bills: readonly Bill[]): Bill => ({
  costUsd: totalCost(bills.map((bill) => bill.costUsd)),
  ms: totalCost(bills.map((bill) => bill.ms)),
});

export function together(bills: readonly Bill[]): Bill {
  const times = bills.map((bill) => bill.ms);
  return { ...oneAfterAnother(bills), ms: times.every((ms) => ms !== null) ? Math.max(0, ...times) : null };
}

const isBill = (data: unknown): data is Bill =>
  [Object(data).costUsd, Object(data).ms].every((figure) => figure === null || typeof figure === "number");

/**
 * The bill for the calls that a review made. A reply from the cache looks free, so each bill is kept under `key`, and
 * a review that made no call gets the one from when it did. Undefined if there is none.
 */
export async function billFor(report: Report, folder: string, key: unknown): Promise<Bill | undefined> {
  const name = createHash("sha256").update(JSON.stringify(key)).digest("hex");
  const file: VersionedFile<Bill> = { path: join(folder, "bills", `${name}.json`), version: 1, holds: isBill };
  // These are a cache: a damaged one is a miss, and a full disk must not end the run.
  if (sum(report.reviewers.map(({ calls }) => calls)) === 0) return readVersionedFile(file).catch(() => undefined);
  const bill = together(report.reviewers);
  await writeVersionedFile(file, bill).catch(() => {});
  return bill;
}
