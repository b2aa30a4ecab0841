import { sum } from "../../base/collections.ts";
import * as kinds from "../../base/files/file-kinds.ts";
import { formatNumber } from "../../base/text/text.ts";
import type { NotReviewed } from "../../finding/report.ts";
import { type ChangedFile, versionsOf } from "../../git/change/changed-files.ts";
import type { BinaryFile, FileContent, FileDiff } from "../../git/change/file-diff.ts";
import { describeLimits, HASHING_LIMITS, LOADING_LIMITS, MAX_FILE_BYTES } from "../../git/change/limits.ts";
import type { Omission } from "../../git/change/local-trees.ts";
import { SUBMODULE_MODE, SYMLINK_MODE } from "../../git/read-tree.ts";
import { OMITTED } from "../source/omit-data.ts";
import { isBundle, isGenerated } from "./generated.ts";

// The reasons to leave a file out, cheapest test first: its path, then its content, then its diff. A file needs no
// review only on evidence, which must hold for its old version too: so no move or new header ends a file's review.

export const ATTRIBUTES = ["linguist-generated", "linguist-vendored"];

/** Half of what a batch holds. A line cannot be cut in two. */
const LONGEST_LINE = 40_000;

export type LeaveOutRules = Readonly<{
  isExcluded: (path: string) => boolean;
  /** From the base. They overrule all other evidence, either way. */
  attributes: ReadonlyMap<string, Readonly<Record<string, boolean>>>;
  isVendored: (file: ChangedFile) => boolean;
  force: boolean;
}>;

export const needsNoReview = (file: string, reason: string): NotReviewed => ({ file, reason, byDesign: true });
export const unread = (file: string, reason: string): NotReviewed => ({ file, reason, byDesign: false });

/** A deleted data file needs no review, however large it was. A deleted source file still does. */
const tooLarge = ({ path, after }: ChangedFile, reason: string): NotReviewed =>
  after || kinds.SOURCE_FILE.test(path) ? unread(path, reason) : needsNoReview(path, "deleted data");

export function leaveOutOmitted({ path, cause }: Omission): NotReviewed {
  switch (cause) {
    case "repository":
      return needsNoReview(path, "a repository of its own; run Quorum inside it");
    case "conflict":
      return unread(path, "unresolved merge conflict");
    case "unreadable":
      return unread(path, "cannot be read; check its permissions");
    case "hidden":
      return unread(path, "edited, but marked assume-unchanged or skip-worktree; `git update-index` lifts that");
    case "too-large":
      return unread(
        path,
        `past the limit of ${describeLimits(HASHING_LIMITS)}, so not checked for secrets either; add it to .gitignore, or stage it`,
      );
  }
}

const isSubmodule = (file: ChangedFile): boolean => versionsOf(file).at(-1)?.mode === SUBMODULE_MODE;

/** The built-in checks also read what no model gets, such as a lock file. */
export const mayCheck = (file: ChangedFile, rules: LeaveOutRules): boolean =>
  !(rules.isExcluded(file.path) || isSubmodule(file));

export function leaveOutByPath(file: ChangedFile, rules: LeaveOutRules): NotReviewed | undefined {
  const { path } = file;
  const paths = versionsOf(file).map((version) => version.path);
  const isMarked = (name: string): boolean => paths.every((path) => rules.attributes.get(path)?.[name]);
  const isOurs = rules.attributes.get(path)?.["linguist-vendored"] === false;
  if (rules.isExcluded(path)) return needsNoReview(path, "excluded by the settings");
  if (versionsOf(file).every(({ mode }) => mode === SUBMODULE_MODE)) return needsNoReview(path, "submodule");
  if (isSubmodule(file)) return unread(path, "a submodule took the place of this file");
  if (paths.every(kinds.isLockFile)) return needsNoReview(path, "lock file");
  if (isMarked("linguist-vendored") || (!isOurs && rules.isVendored(file))) return needsNoReview(path, "vendored");
  return isMarked("linguist-generated") ? needsNoReview(path, "generated") : undefined;
}

/** A NUL byte must not take a script out of the review. */
export const leaveOutBinary = ({ path, wasText, start }: BinaryFile): NotReviewed =>
  wasText || kinds.mayBeText(path, start)
    ? unread(path, "holds NUL bytes; if it is text, save it as UTF-8")
    : needsNoReview(path, "binary");

export function leaveOutByContent(
  file: FileContent,
  rules: LeaveOutRules,
  extent: "whole" | "start",
): NotReviewed | undefined {
  const { path, before, after } = file;
  const isAlways = (isKind: (path: string, lines: readonly string[]) => boolean): boolean =>
    (!after || isKind(path, file.newLines)) && (!before || isKind(before.path, file.oldLines));
  // A binary that moves into Git LFS had no lines before.
  const versions = [file.oldLines, file.newLines].filter((lines) => lines.length > 0);
  if (versions.length > 0 && versions.every(kinds.isLfsPointer)) {
    return kinds.SOURCE_FILE.test(path)
      ? unread(path, "its code is kept in Git LFS")
      : needsNoReview(path, "Git LFS pointer");
  }
  if (isAlways(kinds.isPdf)) return needsNoReview(path, "binary");
  if (rules.attributes.get(path)?.["linguist-generated"] === false) return undefined;
  if (isAlways(isGenerated)) return needsNoReview(path, "generated");
  if (rules.force) return undefined;
  if (extent === "whole" && isAlways(kinds.isDrawing)) return needsNoReview(path, "image");
  return isAlways(isBundle) ? needsNoReview(path, "bundled or minified") : undefined;
}

function leaveOutUnchanged({ path, before, after }: ChangedFile): NotReviewed {
  if (!before || !after) return needsNoReview(path, "empty file");
  if (before.path !== path) return needsNoReview(path, `renamed from ${before.path}, with the same content`);
  if ((before.mode === SYMLINK_MODE) !== (after.mode === SYMLINK_MODE))
    return unread(path, "turned from a file into a symbolic link, or back");
  return needsNoReview(
    path,
    before.blob === after.blob ? "only its mode changed" : "only its encoding or line endings changed",
  );
}

/** A file that was not held in memory. `part` is the folder or file that took its change past the limit, if it did. */
export function leaveOutUnloaded(file: ChangedFile, part: string | undefined): NotReviewed {
  if (file.before?.blob === file.after?.blob) return leaveOutUnchanged(file);
  if (!part) return tooLarge(file, "larger than the limit of 1 MB");
  const advice = part.endsWith("/") ? `; add ${part} to .gitignore if it does not belong in the repository` : "";
  return unread(file.path, `past the limit of ${describeLimits(LOADING_LIMITS)} in one change${advice}`);
}

/** `shown` is `whole` without its embedded data. */
export function leaveOutByDiff(whole: FileDiff, shown: FileDiff, rules: LeaveOutRules): NotReviewed | undefined {
  const { path, oldLines, newLines } = shown;
  if (kinds.holdsCredentials(path) && (whole.edits.length > 0 || !whole.before)) {
    return kinds.holdsOnlyCredentials(path, whole.after ? whole.newLines : whole.oldLines)
      ? needsNoReview(path, "may hold credentials; checked for secrets and not sent")
      : unread(path, "named like a file of credentials, so not sent, but it holds more than those");
  }
  if (whole.edits.length === 0) return leaveOutUnchanged(whole);
  if (shown.edits.length === 0) return needsNoReview(path, "only its outputs or embedded data changed");
  if (rules.force) return undefined;
  if (isLarge(shown)) return tooLarge(whole, "larger than the limit of 1 MB, which --force lifts");
  return [oldLines, newLines].some((lines) => lines.some((line) => line.length > LONGEST_LINE))
    ? tooLarge(
        whole,
        `a line is longer than the limit of ${formatNumber(LONGEST_LINE)} characters, which --force lifts`,
      )
    : undefined;
}

/** Without its embedded data. */
export function isLarge(shown: FileContent): boolean {
  const sizeOf = (lines: readonly string[]): number =>
    sum(lines.map((line) => (line === OMITTED ? 0 : Buffer.byteLength(line) + 1)));
  const mayBeLarge = versionsOf(shown).some(({ size }) => size > MAX_FILE_BYTES);
  return mayBeLarge && [shown.oldLines, shown.newLines].some((lines) => sizeOf(lines) > MAX_FILE_BYTES);
}
