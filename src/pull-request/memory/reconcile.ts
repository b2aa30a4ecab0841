import type { Change } from "../../change/change.ts";
import { formatPlace } from "../../report/figures.ts";
import { type Finding, isAtLeast, type Report } from "../../report/report.ts";
import { findingId } from "../../review/finding.ts";
import { type Causes, traceCauses } from "./causes.ts";
import { type CodeMark, markCode } from "./code-mark.ts";
import { type Followed, readLines } from "./follow.ts";
import { isGuess, pairFindings } from "./pair-findings.ts";
import type { Tracked } from "./tracked.ts";

/** `findings`: all that the pull request has had, each in its present state. `fresh`: those never told before. */
export type Ledger = Readonly<{ findings: readonly Tracked[]; fresh: readonly Tracked[]; notices: readonly string[] }>;

/** Joins this run's findings with the earlier ones. */
export async function reconcile(change: Change, report: Report, earlier: readonly Followed[]): Promise<Ledger> {
  // Nobody reports a dismissed finding, so an edit made meanwhile must not count as its fix if it is opened again.
  const toMarkAnew = earlier.filter(({ finding, code }) => finding.state === "dismissed" && code === "edited");
  const paths = [...report.findings, ...toMarkAnew.map(({ finding }) => finding)].map(({ file }) => file);
  const [lines, causes] = await Promise.all([readLines(change, paths), traceCauses(change, report.symbols)]);
  const markOf = (finding: Finding): CodeMark => markCode(lines.get(finding.file ?? "") ?? [], finding);
  const reported = report.findings.map(
    (finding): Tracked => ({
      ...finding,
      state: "open",
      commit: lines.has(finding.file ?? "") ? change.after : change.before,
      fixedIn: null,
      mark: markOf(finding),
      causes: causes.of(finding),
      isStillResolved: false,
    }),
  );

  const { repeats, unknown } = pairFindings(reported, earlier, report.dropped);
  const known = earlier.map((old): Tracked => {
    const again = repeats.get(old);
    if (again) return repeated(old, again);
    if (toMarkAnew.includes(old)) return { ...old.finding, mark: markOf(old.finding) };
    const isFixed = old.finding.state === "open" && showsFixed(old, change, report, causes);
    return isFixed ? { ...old.finding, state: "fixed", fixedIn: change.after } : old.finding;
  });
  const ids = new Set(known.map(({ id }) => id));
  const fresh = unknown.map((finding) => {
    let { id } = finding;
    for (let occurrence = 1; ids.has(id); occurrence++) id = findingId(finding, occurrence);
    ids.add(id);
    return { ...finding, id };
  });
  const notices = [...repeats].flatMap(([old, now]) =>
    isGuess(now, old)
      ? `Not posted, as it seems to reword "${old.finding.title}" at ${formatPlace(now)}: "${now.title}". ${now.description}`
      : [],
  );
  return { findings: [...known, ...fresh], fresh, notices };
}

/** On unchanged code the first wording stays, and a model in a milder mood cannot lower the severity. */
function repeated({ finding: old, code }: Followed, now: Tracked): Tracked {
  const state = old.state === "dismissed" ? "dismissed" : "open";
  const stands = code === "unchanged" && isAtLeast(old.severity, now.severity);
  const { id, isStillResolved } = old;
  return { ...(stands ? old : now), id, state, fixedIn: null, causes: now.causes, isStillResolved };
}

/** Silence alone is no evidence: the code must have changed, and whoever could see the problem must have looked. */
function showsFixed(
  { finding, code }: Followed,
  change: Change,
  { status, coverage }: Report,
  { remains }: Causes,
): boolean {
  const { file, causes } = finding;
  const isInChange = change.files.some(({ path }) => path === file);
  const isCauseGone = causes.length > 0 ? !causes.some(remains) : !isInChange;
  const hasChanged = code !== "unchanged" || isCauseGone;
  const gap = coverage.notReviewed.find((entry) => entry.file === file);
  // The built-in checks always run, and always say the same of the same code.
  if (finding.support === "checked") return hasChanged || !gap;
  const isWhole = status === "reviewed" || status === "skipped";
  const needsNoReview = !isInChange || (gap?.byDesign === true && code === "gone");
  return hasChanged && (needsNoReview ? isWhole : coverage.reviewed.includes(file ?? ""));
}
