import { type Followed, followFindings, markFindings } from "../../finding/identity/follow.ts";
import { identify } from "../../finding/identity/identity.ts";
import { hasTestedFix, withProof } from "../../finding/proof.ts";
import { type DroppedFinding, isAtLeast, type Report } from "../../finding/report.ts";
import type { Change } from "../../git/change/change.ts";
import { codeAfter } from "../../git/change/code-after.ts";
import { MAX_FILE_BYTES } from "../../git/change/limits.ts";
import { type Causes, traceCauses } from "./causes.ts";
import { isOpen, type Tracked } from "./tracked.ts";

const NEARBY_LINES = 3;

/** The earlier findings at their places in the new head. Their code can have moved only to a file that is new or edited. */
export async function followTracked(
  change: Change,
  findings: readonly Tracked[],
  alreadyReviewed: ReadonlySet<string>,
): Promise<Followed<Tracked>[]> {
  const edited = change.files.filter(
    ({ path, after }) => after && after.size <= MAX_FILE_BYTES && !alreadyReviewed.has(path),
  );
  const code = codeAfter(change);
  const followed = await followFindings(
    code,
    findings,
    edited.map(({ path }) => path),
  );
  // A tested fix may lie outside the finding's own function, which then looks untouched.
  const mended = await code.read(findings.flatMap(({ proof }) => proof?.edits.map(({ file }) => file) ?? []));
  return followed.map((seen, index) => {
    const isMended = seen.code === "unchanged" && seen.finding.proof && hasTestedFix(seen.finding, mended);
    const old: Followed<Tracked> = isMended ? { ...seen, code: "edited" } : seen;
    // A fixed or dismissed finding that moved to the wrong lines would silence a new finding there.
    if (!old.isSure && !isOpen(old.finding)) return { ...old, finding: findings[index] ?? old.finding, code: "gone" };
    const isAtHead = old.code !== "gone" && !code.deleted.has(old.finding.file ?? "");
    return isAtHead ? { ...old, finding: { ...old.finding, commit: change.after } } : old;
  });
}

/** Joins this run's findings with the earlier ones, each in its present state. `fresh` are those never posted, and `reported` all of this run, as it worded them. */
export async function reconcile(
  change: Change,
  report: Report,
  earlier: readonly Followed<Tracked>[],
): Promise<{ findings: Tracked[]; fresh: Tracked[]; reported: Tracked[] }> {
  const code = codeAfter(change);
  const [marked, causes] = await Promise.all([
    markFindings(code, report.findings),
    traceCauses(change, report.symbols),
  ]);
  // The engine has not seen the fixed findings, nor those that another run posted meanwhile.
  const reported = identify(marked, earlier, isOpen).findings.map(
    (finding): Tracked => ({
      ...finding,
      state: "open",
      commit: code.deleted.has(finding.file ?? "") ? change.before : change.after,
      fixedIn: null,
      causes: causes.of(finding),
      isStillResolved: false,
    }),
  );
  const byId = new Map(reported.map((finding) => [finding.id, finding]));

  const known: Tracked[] = [];
  for (const old of earlier) {
    const { finding } = old;
    const again = byId.get(finding.id);
    const dropped = isOpen(finding) ? report.dropped.find((entry) => mayRepeat(entry, old)) : undefined;
    // A dismissed finding is never reported. If it is reopened, edits made while it was dismissed must not count as a fix.
    const keepsState = dropped || (finding.state === "dismissed" && old.code === "edited");
    if (again) known.push(repeated(old, again));
    else if (keepsState) known.push(...(await markFindings(code, [{ ...finding, causes: causes.of(finding) }])));
    else known.push(unreported(old, change, report, causes));
  }
  const ids = new Set(known.map(({ id }) => id));
  const fresh = reported.filter(({ id }) => !ids.has(id));
  return { findings: [...known, ...fresh], fresh, reported };
}

/** Whether a dropped finding may be this one again. Then a reviewer still sees the problem, and it is not fixed. */
function mayRepeat({ id, title, file, line, cause }: DroppedFinding, { finding, code }: Followed<Tracked>): boolean {
  if (finding.support === "checked" || cause === "dismissed" || (cause === "refuted" && code === "gone")) return false;
  const isNear = file === finding.file && Math.abs((line ?? 0) - (finding.line ?? 0)) <= NEARBY_LINES;
  return id === finding.id || title === finding.title || isNear;
}

/** On unchanged code the first wording stays, and a later review cannot lower the severity. */
function repeated({ finding: old, code, isSure }: Followed<Tracked>, now: Tracked): Tracked {
  const state = old.state === "dismissed" ? "dismissed" : "open";
  const stands = code === "unchanged" && isSure && isAtLeast(old.severity, now.severity);
  // Its other places change without its own code, as when one of several broken callers is mended.
  const hasOtherPlaces = old.alsoAt.length + now.alsoAt.length > 0;
  const kept =
    now.support === "checked" && hasOtherPlaces
      ? now
      : { ...(now.proof ? withProof(old, now.proof) : old), alsoAt: now.alsoAt };
  return { ...(stands ? kept : now), state, fixedIn: null, causes: now.causes, isStillResolved: old.isStillResolved };
}

function unreported(old: Followed<Tracked>, change: Change, report: Report, causes: Causes): Tracked {
  const { finding, code, isSure } = old;
  if (isOpen(finding) && showsFixed(old, change, report, causes))
    return { ...finding, state: "fixed", fixedIn: change.after };
  // A caller's fix was taken back. Its file is then no part of the change, so no model reads it.
  const isBack = code === "unchanged" && isSure && finding.support !== "checked" && finding.causes.some(causes.remains);
  return finding.state === "fixed" && isBack ? { ...finding, state: "open", fixedIn: null } : finding;
}

/** Whether all who found it, of those that are seated, have failed. The others' silence is then nothing new. */
function haveFindersFailed({ sources }: Tracked, reviewers: Report["reviewers"]): boolean {
  const finders = reviewers.filter(({ name }) => sources.some(({ reviewer }) => reviewer === name));
  return finders.length > 0 && finders.every(({ status }) => status === "failed");
}

/** That nobody reported it again proves nothing: its code must have changed, and must have been reviewed. */
function showsFixed(
  { finding, code }: Followed<Tracked>,
  change: Change,
  { status, coverage, reviewers }: Report,
  { remains }: Causes,
): boolean {
  const { file, causes } = finding;
  const isInChange = change.files.some(({ path }) => path === file);
  const isCauseGone = causes.length > 0 ? !causes.some(remains) : !isInChange;
  const hasChanged = code !== "unchanged" || isCauseGone;
  const gap = coverage.notReviewed.find((entry) => entry.file === file);
  // The built-in checks always run, and always say the same of the same code.
  if (finding.support === "checked") return hasChanged || !gap;
  const isPlaceUnread = coverage.notReviewed.some(
    (entry) => !entry.byDesign && finding.alsoAt.some((place) => place.file === entry.file),
  );
  if (isPlaceUnread || haveFindersFailed(finding, reviewers)) return false;
  const isWhole = status === "reviewed" || status === "skipped";
  const needsNoReview = !isInChange || (gap?.byDesign === true && code === "gone");
  return hasChanged && (needsNoReview ? isWhole : coverage.reviewed.includes(file ?? ""));
}
