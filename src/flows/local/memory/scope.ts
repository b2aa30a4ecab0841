// A pull request is one change that grows. In a clone each review may look at another part of the work, so it speaks
// only for those earlier findings that it can judge. The rest wait, neither shown nor called fixed.

import { remember } from "../../../base/collections.ts";
import type { Followed } from "../../../finding/identity/follow.ts";
import type { ChangedSymbol, Report } from "../../../finding/report.ts";
import type { Change, ChangeSpec } from "../../../git/change/change.ts";
import { writeWorkTree } from "../../../git/change/local-trees.ts";
import { changedPaths } from "../../../git/changed-paths.ts";
import { tryGit } from "../../../git/git.ts";
import { findCommit } from "../../../git/repository.ts";
import { filesCalledFrom, traceCauses } from "../../tracking/causes.ts";
import { isOpen, type Tracked } from "../../tracking/tracked.ts";
import type { Origin, Remembered } from "../store/branch-findings.ts";

const VIEWS: readonly Origin["view"][] = ["commits", "index", "work-tree"];
const MOST_CHANGED_FILES = 200;

function viewOf({ kind }: ChangeSpec): Origin["view"] {
  if (kind === "staged") return "index";
  return ["commit", "range", "trees"].includes(kind) ? "commits" : "work-tree";
}

/** The branch whose code this is. An older commit, or a detached HEAD, stands for itself. */
export async function branchOf({ repo, after }: Change, spec: ChangeSpec): Promise<string> {
  const head = await findCommit(repo, "HEAD");
  if (viewOf(spec) !== "commits" || after === head)
    return (await tryGit(repo, ["symbolic-ref", "--quiet", "HEAD"])) ?? head ?? "HEAD";
  const args = ["rev-parse", "--verify", "--quiet", "--symbolic-full-name", "--end-of-options"];
  return (spec.kind === "range" && (await tryGit(repo, [...args, spec.head]))) || after;
}

export function originOf(
  { before, files }: Change,
  spec: ChangeSpec,
  { file, causes }: Tracked,
  symbols: readonly ChangedSymbol[],
): Origin {
  const called = filesCalledFrom(file, symbols);
  const calledFiles = files.filter(({ path }) => called.includes(path));
  // Without a call that leads there, any changed file may be the cause.
  const suspects = calledFiles.length > 0 ? calledFiles : files.slice(0, MOST_CHANGED_FILES);
  const changed: Origin["changed"] =
    causes.length > 0 ? suspects.map(({ path, after }) => [path, after?.blob ?? ""]) : [];
  return { before, paths: spec.paths ?? [], view: viewOf(spec), changed };
}

/** For a finding outside the changed files: whether this change leaves the files that caused it as the earlier one did. */
export const hasSameCause = ({ origin: { changed } }: Remembered, { files }: Change): boolean =>
  changed.length > 0 &&
  changed.every(([path, blob]) => files.some((file) => file.path === path && (file.after?.blob ?? "") === blob));

/** `placed` holds the `stored` findings, in their order, at their places in this change. */
export async function inScope(
  change: Change,
  spec: ChangeSpec,
  stored: readonly Remembered[],
  placed: readonly Followed<Remembered>[],
): Promise<Followed<Remembered>[]> {
  const { repo, before, after, files } = change;
  const { paths = [] } = spec;
  const changed = new Set(files.map(({ path }) => path));
  const isNamed = (file: string): boolean =>
    paths.length === 0 || paths.some((path) => path === "" || `${file}/`.startsWith(`${path}/`));
  const ancestry = new Map<string, Promise<string | undefined>>();
  const startsNoLater = async (start: string): Promise<boolean> =>
    start === before ||
    (await remember(ancestry, start, () => tryGit(repo, ["merge-base", "--is-ancestor", "--", before, start]))) === "";
  const isAhead = ({ origin }: Remembered): boolean => VIEWS.indexOf(origin.view) > VIEWS.indexOf(viewOf(spec));
  const lagging = new Set(
    stored.some(isAhead) ? await changedPaths(repo, after, (await writeWorkTree(repo, [])).tree) : [],
  );

  /** Whether this change takes in the part of the earlier one that the finding depends on. */
  async function holdsItsChange(finding: Remembered): Promise<boolean> {
    const { file, origin, causes } = finding;
    const isInChange = changed.has(file ?? "");
    if (spec.kind === "whole") return isInChange && causes.length === 0;
    // The base may have moved on, as after a rebase.
    if (finding.support !== "checked" && hasSameCause(finding, change)) return true;
    const itsPaths = origin.paths.length > 0 ? origin.paths : [""];
    const hasItsPaths = causes.length > 0 || file === null ? itsPaths.every(isNamed) : isInChange || isNamed(file);
    return hasItsPaths && startsNoLater(origin.before);
  }

  async function isJudged({ finding, code }: Followed<Remembered>, wasIn: string | null | undefined): Promise<boolean> {
    const { file, origin, causes, support } = finding;
    const isInChange = changed.has(file ?? "");
    // Only the earlier change shows whether a check still fires, or a cause elsewhere remains.
    if (isInChange && code === "unchanged" && support !== "checked" && causes.length === 0) return true;
    // That the index or a commit lacks the code of the work tree is no fix.
    const itsFiles = [wasIn ?? "", ...origin.changed.map(([path]) => path)];
    if (isAhead(finding) && itsFiles.some((path) => lagging.has(path))) return false;
    return (isInChange && code !== "unchanged") || holdsItsChange(finding);
  }
  const judged = await Promise.all(placed.map((old, index) => isJudged(old, stored[index]?.file)));
  return placed.filter((_, index) => judged[index]);
}

/** Only the review's call graph tells that a change from another base still holds the edit behind a caller's finding. */
export async function withLastingCause(
  change: Change,
  { symbols }: Report,
  waiting: readonly Followed<Remembered>[],
): Promise<Followed<Remembered>[]> {
  const open = waiting.filter(
    ({ finding, code }) =>
      isOpen(finding) && finding.support !== "checked" && finding.causes.length > 0 && code === "unchanged",
  );
  if (open.length === 0) return [];
  const { remains } = await traceCauses(change, symbols);
  return open.filter(({ finding }) => finding.causes.some(remains));
}
