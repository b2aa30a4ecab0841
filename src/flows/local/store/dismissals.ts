import { join } from "node:path";
import { QuorumError } from "../../../base/errors.ts";
import { readVersionedFile, updateVersionedFile, type VersionedFile } from "../../../base/files/versioned-file.ts";
import type { KnownFinding } from "../../../finding/identity/follow.ts";
import type { Support } from "../../../finding/report.ts";
import type { Repository } from "../../../git/repository.ts";
import type { Door } from "../../../settings/options/option.ts";
import type { SavedFinding } from "./last-review.ts";

export type Dismissal = KnownFinding &
  Readonly<{
    reason: string | null;
    support: Support;
    /** The door whose review showed the finding. */
    door: Door;
    /** ISO 8601. */
    dismissedAt: string;
  }>;

const isDismissal = (entry: Partial<Dismissal> | null): boolean =>
  [entry?.id, entry?.title, entry?.description, entry?.dismissedAt].every((field) => typeof field === "string") &&
  [entry?.file, entry?.quote, entry?.reason].every((field) => field === null || typeof field === "string");

const fileOf = (repo: Repository): VersionedFile<readonly Dismissal[]> => ({
  path: join(repo.commonDir, "quorum", "dismissals.json"),
  version: 1,
  holds: (data): data is Dismissal[] => Array.isArray(data) && data.every(isDismissal),
});

/** Shared by all worktrees. If the file cannot be read this throws, unless `onUnreadable` takes the notice. */
export async function loadDismissals(
  repo: Repository,
  onUnreadable?: (notice: string) => void,
): Promise<readonly Dismissal[]> {
  try {
    return (await readVersionedFile(fileOf(repo))) ?? [];
  } catch (error) {
    if (!onUnreadable || !(error instanceof QuorumError)) throw error;
    onUnreadable(`Dismissed findings may show again: ${error.message}`);
    return [];
  }
}

export async function addDismissals(
  repo: Repository,
  findings: readonly SavedFinding[],
  why: Pick<Dismissal, "reason" | "door">,
): Promise<void> {
  const dismissedAt = new Date().toISOString();
  const added = findings.map((finding) => {
    const { id, file, line, endLine, alsoAt, quote, title, description, severity, fix, deleted, mark } = finding;
    const known = { id, file, line, endLine, alsoAt, quote, title, description, severity, fix, deleted, mark };
    return { ...known, english: finding.english, support: finding.support, ...why, dismissedAt };
  });
  await updateVersionedFile(fileOf(repo), (all = []) => [...without(all, added), ...added]);
}

export async function removeDismissals(repo: Repository, unwanted: readonly Dismissal[]): Promise<void> {
  await updateVersionedFile(fileOf(repo), (all = []) => without(all, unwanted));
}

const without = (all: readonly Dismissal[], some: readonly Dismissal[]): Dismissal[] =>
  all.filter((entry) => !some.some(({ id }) => id === entry.id));
