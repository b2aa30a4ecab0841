import { type ChangedFile, versionsOf } from "../../change/changed-files.ts";
import type { BinaryFile, FileContent, FileDiff } from "../../change/file-diff.ts";
import { MAX_FILE_BYTES } from "../../change/limits.ts";
import type { Omission } from "../../change/local-trees.ts";
import { SUBMODULE_MODE } from "../../change/read-tree.ts";
import type { NotReviewed } from "../../report/report.ts";
import * as kinds from "./file-kinds.ts";

// The reasons to leave a file out, cheapest test first: its name, then its content, then its diff.

export const ATTRIBUTES = ["linguist-generated", "linguist-vendored"];

export type LeaveOutRules = Readonly<{
  isExcluded: (path: string) => boolean;
  /** From the base, where they overrule what a name or a header suggests. */
  attributes: ReadonlyMap<string, Readonly<Record<string, boolean>>>;
  force: boolean;
}>;

const needsNoReview = (file: string, reason: string): NotReviewed => ({ file, reason, byDesign: true });
export const unread = (file: string, reason: string): NotReviewed => ({ file, reason, byDesign: false });

export function leaveOutOmitted({ path, cause }: Omission): NotReviewed {
  if (cause === "repository") return needsNoReview(path, "a repository of its own; run Quorum inside it");
  return unread(path, cause === "conflict" ? "unresolved merge conflict" : "cannot be read; check its permissions");
}

const isLarge = (file: ChangedFile): boolean => versionsOf(file).some((version) => version.size > MAX_FILE_BYTES);
const isSubmodule = (file: ChangedFile): boolean => versionsOf(file).at(-1)?.mode === SUBMODULE_MODE;

/** The built-in checks also read what no model gets, such as a lock file. */
export const mayCheck = (file: ChangedFile, rules: LeaveOutRules): boolean =>
  !(rules.isExcluded(file.path) || isSubmodule(file) || kinds.BINARY_FILE.test(file.path) || isLarge(file));

export function leaveOutByName(file: ChangedFile, rules: LeaveOutRules): NotReviewed | undefined {
  const { path } = file;
  const marked = rules.attributes.get(path);
  // Moving a file into such a folder does not take its edits out of the review.
  const isAlways = (kind: RegExp): boolean => versionsOf(file).every((version) => kind.test(version.path));
  if (rules.isExcluded(path)) return needsNoReview(path, "excluded by the settings");
  if (isSubmodule(file)) return needsNoReview(path, "submodule");
  if (kinds.LOCK_FILE.test(path)) return needsNoReview(path, "lock file");
  if (kinds.BINARY_FILE.test(path)) return needsNoReview(path, "binary");
  if (marked?.["linguist-vendored"] ?? isAlways(kinds.VENDORED_FILE)) return needsNoReview(path, "vendored");
  if (marked?.["linguist-generated"] ?? isAlways(kinds.GENERATED_FILE)) return needsNoReview(path, "generated");
  if (rules.force) return undefined;
  if (kinds.MINIFIED_FILE.test(path)) return needsNoReview(path, "minified");
  return isLarge(file) ? unread(path, "larger than the limit of 1 MB, which --force lifts") : undefined;
}

export const leaveOutBinary = ({ path, wasText }: BinaryFile): NotReviewed =>
  wasText || kinds.SOURCE_FILE.test(path)
    ? unread(path, "holds NUL bytes; if it is text, save it as UTF-8")
    : needsNoReview(path, "binary");

export function leaveOutByContent(file: FileContent, rules: LeaveOutRules): NotReviewed | undefined {
  const { path } = file;
  const lines = file.after ? file.newLines : file.oldLines;
  if (kinds.isLfsPointer(lines)) return needsNoReview(path, "Git LFS pointer");
  // A change cannot take an existing file out of its own review by adding the header.
  const isGenerated = kinds.saysGenerated(lines) && (!file.before || kinds.saysGenerated(file.oldLines));
  if (isGenerated && rules.attributes.get(path)?.["linguist-generated"] !== false)
    return needsNoReview(path, "generated");
  if (rules.force || !kinds.looksMinified(lines)) return undefined;
  return kinds.SOURCE_FILE.test(path)
    ? unread(path, "minified, which --force overrules")
    : needsNoReview(path, "minified");
}

export function leaveOutByDiff(diff: FileDiff): NotReviewed | undefined {
  const { path, before, after } = diff;
  if (kinds.holdsCredentials(path))
    return needsNoReview(path, "may hold credentials; checked for secrets and not sent");
  if (diff.edits.length > 0) return undefined;
  if (!before || !after) return needsNoReview(path, "empty file");
  if (before.path !== path) return needsNoReview(path, `renamed from ${before.path}, with the same content`);
  return needsNoReview(
    path,
    before.blob === after.blob ? "only its mode changed" : "only its encoding or line endings changed",
  );
}
