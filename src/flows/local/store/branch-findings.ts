import { join } from "node:path";
import { QuorumError, resolves } from "../../../base/errors.ts";
import { readVersionedFile, updateVersionedFile, type VersionedFile } from "../../../base/files/versioned-file.ts";
import type { KnownFinding } from "../../../finding/identity/follow.ts";
import { isReproduced, withProof } from "../../../finding/proof.ts";
import type { Finding } from "../../../finding/report.ts";
import type { Repository } from "../../../git/repository.ts";
import type { Tracked } from "../../tracking/tracked.ts";

/** The review that last reported a finding. */
export type Origin = Readonly<{
  before: string;
  paths: readonly string[];
  /** Where its code was read: the index may lag behind the work tree, and the commits behind both. */
  view: "commits" | "index" | "work-tree";
  /** For a finding outside the changed files: those that may cause it, each with its blob, or an empty string if it was deleted. */
  changed: readonly (readonly [path: string, blob: string])[];
}>;

export type Remembered = Tracked & Readonly<{ origin: Origin }>;

/** What the reviews of one branch have found. */
export type BranchFindings = Readonly<{
  /** A ref, or a commit where there is none. */
  name: string;
  findings: readonly Remembered[];
  /** A hash of the last request, and the earlier findings that went with it. */
  last?: Readonly<{ request: string; earlier: readonly KnownFinding[] }>;
}>;

const BRANCHES_KEPT = 30;

const isRemembered = (finding: Partial<Remembered> | null): boolean =>
  [finding?.id, finding?.title, finding?.mark?.all, finding?.origin?.before].every(
    (field) => typeof field === "string",
  );

const fileOf = (repo: Repository): VersionedFile<readonly BranchFindings[]> => ({
  path: join(repo.gitDir, "quorum", "findings.json"),
  version: 1,
  holds: (data): data is BranchFindings[] =>
    Array.isArray(data) && data.every((entry) => Array.isArray(entry?.findings) && entry.findings.every(isRemembered)),
});

/** A file that cannot be read costs the review its memory, and no more. */
export async function loadBranchFindings(
  repo: Repository,
  onUnreadable: (notice: string) => void,
): Promise<readonly BranchFindings[]> {
  try {
    return (await readVersionedFile(fileOf(repo))) ?? [];
  } catch (error) {
    if (!(error instanceof QuorumError)) throw error;
    onUnreadable(`Findings of earlier reviews are left out: ${error.message}`);
    return [];
  }
}

/** Adds proofs that were made after a review, so that the next one neither loses them nor lowers their findings again. */
export async function rememberProofs(repo: Repository, findings: readonly Finding[]): Promise<void> {
  const reproduced = findings.filter(isReproduced);
  if (reproduced.length === 0) return;
  function proved(old: Remembered): Remembered {
    const proof = reproduced.find(({ id, quote }) => id === old.id && quote === old.quote)?.proof;
    return proof ? withProof(old, proof) : old;
  }
  await resolves(
    updateVersionedFile(fileOf(repo), (all = []) =>
      all.map((branch) => ({ ...branch, findings: branch.findings.map(proved) })),
    ),
  );
}

/** A read-only `.git` must not fail a review. */
export async function saveBranchFindings(repo: Repository, branch: BranchFindings): Promise<void> {
  const withIt = (all: readonly BranchFindings[] = []): BranchFindings[] =>
    [...all.filter(({ name }) => name !== branch.name), branch].slice(-BRANCHES_KEPT);
  await resolves(updateVersionedFile(fileOf(repo), withIt));
}
