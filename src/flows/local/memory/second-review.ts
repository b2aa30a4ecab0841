import { groupBy } from "../../../base/collections.ts";
import { countOf } from "../../../base/text/text.ts";
import { digest } from "../../../finding/identity/digest.ts";
import { type Followed, type KnownFinding, shifted } from "../../../finding/identity/follow.ts";
import { byImportance } from "../../../finding/order.ts";
import { withProof } from "../../../finding/proof.ts";
import type { DroppedFinding, Finding, Report } from "../../../finding/report.ts";
import type { Change, ChangeSpec } from "../../../git/change/change.ts";
import { ruleNamedBy } from "../../../review/gather/rules/rule-use.ts";
import { rulesOfChange } from "../../../review/gather/rules/team-rules.ts";
import { applyMinSeverity } from "../../../review/merge/min-severity.ts";
import { applyMinVotes } from "../../../review/merge/votes.ts";
import type { ReviewRequest } from "../../../review/request.ts";
import { followTracked, reconcile } from "../../tracking/reconcile.ts";
import { applyTeamDismissals } from "../../tracking/team-dismissed.ts";
import { isOpen, type Tracked, withoutTracking } from "../../tracking/tracked.ts";
import { type BranchFindings, type Remembered, saveBranchFindings } from "../store/branch-findings.ts";
import { takeOver } from "./other-branches.ts";
import { branchOf, hasSameCause, inScope, originOf, withLastingCause } from "./scope.ts";

/** The earlier findings to tell the reviewers of, and the step that joins them with what the reviewers say now. */
export type Recollection = Readonly<{
  earlier: readonly KnownFinding[];
  conclude: (report: Report) => Promise<Report>;
}>;

const FIXED_KEPT = 100;

/** Follows findings from one review of a branch to the next, by the rules that hold on a pull request. */
export async function recollect(
  request: ReviewRequest,
  spec: ChangeSpec,
  branches: readonly BranchFindings[],
): Promise<Recollection> {
  const { change, config, seats, dismissed = [] } = request;
  const name = await branchOf(change, spec);
  const own = branches.find((branch) => branch.name === name);
  const others = branches.filter((branch) => branch !== own);
  const taken = await takeOver(change, own?.findings ?? [], others);
  const all = [...(own?.findings ?? []), ...taken.findings];
  const stored = all.filter(({ id }) => !dismissed.some((entry) => entry.id === id));
  const placed = (await followTracked(change, stored, new Set())).map((old, index) => {
    const was = stored[index] as Remembered;
    return { ...old, finding: { ...was, ...old.finding, excerpt: shifted(was, old.finding.line) } };
  });
  const judgeable = (await inScope(change, spec, stored, placed)).map((old) => reopenIfBack(old, change));
  const known = await stillWanted(request, judgeable);
  const waiting = placed.filter((old) => !judgeable.some(({ finding }) => finding.id === old.finding.id));

  // The same request again must make the same calls, so that the cache answers them all.
  const { lens, effort, prompt, language } = config.settings;
  const key = digest(
    change.before,
    change.after,
    spec,
    { lens, effort, prompt, language },
    ...seats.map(({ name }) => name),
  );
  const open = known.map(({ finding }) => finding).filter(isOpen);
  const last = (own ?? others.findLast((branch) => branch.last?.request === key))?.last;
  const isRepeat = config.settings.cache && last?.request === key && known.length === judgeable.length;
  const earlier = isRepeat ? last.earlier : open;

  async function conclude(report: Report): Promise<Report> {
    const stillCaused = await stillWanted(request, await withLastingCause(change, report, waiting));
    const judged = [...known, ...stillCaused].filter((old) => !isLeftAside(old, report));
    const { findings, reported } = await reconcile(change, report, judged);
    const judgedAs = groupBy(judged, ({ finding }) => finding.id);
    const reportedAs = groupBy(reported, ({ id }) => id);
    const now = findings.map((finding): Remembered => {
      const [old, again] = [judgedAs.get(finding.id)?.[0], reportedAs.get(finding.id)?.[0]];
      if (old && !again) return { ...finding, origin: old.finding.origin, ...keptOpen(old, change) };
      return { ...latestWording(finding, again), origin: originOf(change, spec, finding, report.symbols) };
    });
    const kept = [...all.filter(({ id }) => !now.some((finding) => finding.id === id)), ...now];
    const fixed = kept.filter((finding) => !isOpen(finding)).slice(-FIXED_KEPT);
    if (kept.length > 0)
      await saveBranchFindings(change.repo, {
        name,
        findings: [...fixed, ...kept.filter(isOpen)],
        last: { request: key, earlier },
      });
    for (const branch of taken.left) await saveBranchFindings(change.repo, branch);
    return withHistory(request, report, judged, now, reported);
  }
  return { earlier, conclude };
}

async function stillWanted(request: ReviewRequest, known: Followed<Remembered>[]): Promise<Followed<Remembered>[]> {
  const marked = await applyTeamDismissals(request.change, request.config, known);
  return withoutLapsedRules(
    request,
    marked.filter((old) => !old.finding.isTeamDismissed),
  );
}

/** A rule that was tried, and then deleted or narrowed, takes its findings with it. They wait for its return. */
async function withoutLapsedRules(
  { change, config }: ReviewRequest,
  known: Followed<Remembered>[],
): Promise<Followed<Remembered>[]> {
  if (!known.some(({ finding }) => finding.rule)) return known;
  const { rules, excluded, unused } = await rulesOfChange(change, config);
  return known.filter(
    ({ finding }) =>
      !finding.rule ||
      ruleNamedBy(finding, [...rules, ...excluded]) ||
      unused.some(({ file, isFault }) => isFault && file === finding.rule),
  );
}

/** A fix can be taken back, or its file stashed and restored. The faulty code is then there again, whoever is silent. */
function reopenIfBack(old: Followed<Remembered>, change: Change): Followed<Remembered> {
  const { finding, code, isSure } = old;
  const hasItsCause =
    finding.causes.length > 0 ? hasSameCause(finding, change) : change.files.some(({ path }) => path === finding.file);
  const isBack = code === "unchanged" && isSure && hasItsCause && finding.support !== "checked";
  return isBack ? { ...old, finding: { ...finding, state: "open", fixedIn: null } } : old;
}

/** Its file is excluded now, or the team has dismissed it. */
const isLeftAside = ({ finding, code }: Followed<Remembered>, { coverage, dropped }: Report): boolean =>
  (code !== "gone" && coverage.notReviewed.some(({ file, byDesign }) => byDesign && file === finding.file)) ||
  dropped.some(({ id, cause }) => id === finding.id && cause === "dismissed");

/** A cause is known by a hash of both sides of a change. From another base it looks gone, though nothing was edited. */
function keptOpen({ finding, code }: Followed<Remembered>, change: Change): Partial<Tracked> {
  const isUntouched = code === "unchanged" && hasSameCause(finding, change);
  return isUntouched && finding.support !== "checked" ? { state: finding.state, fixedIn: finding.fixedIn } : {};
}

/** A comment must keep its first wording. A terminal can show the latest votes and fix, unless that lowers the severity. */
function latestWording(finding: Tracked, again: Tracked | undefined): Tracked {
  if (again?.severity !== finding.severity) return finding;
  return { ...again, ...(finding.proof && !again.proof && withProof(again, finding.proof)) };
}

function withHistory(
  { config }: ReviewRequest,
  report: Report,
  judged: readonly Followed<Remembered>[],
  now: readonly Remembered[],
  reported: readonly Tracked[],
): Report {
  const wasOpen = new Map(judged.filter(({ finding }) => isOpen(finding)).map((old) => [old.finding.id, old.code]));
  const reportedIds = new Set(reported.map(({ id }) => id));
  const isReported = ({ id }: Finding): boolean => reportedIds.has(id);
  const { settings } = config;
  const open = now.filter(isOpen).map(plainFinding);
  const isFiltered = ({ cause }: DroppedFinding): boolean => cause === "votes" || cause === "severity";
  // What `min-votes` and `min-severity` hide in this run is remembered, and not shown. A finding that passes both as it
  // was first reported stays: a weaker repeat must not clear what silence would not.
  const passing = applyMinSeverity(applyMinVotes(open, settings.minVotes).findings, settings).findings;
  const isHidden = (finding: Finding): boolean =>
    !passing.includes(finding) && report.dropped.some((entry) => entry.id === finding.id && isFiltered(entry));
  const carried = applyMinSeverity(
    open.filter((finding) => !isReported(finding) && !isHidden(finding)),
    settings,
  );
  const findings = [...open.filter(isReported), ...carried.findings].sort(byImportance);
  const ids = findings.map(({ id }) => id);
  const unread = carried.findings.filter(
    ({ id, file }) => wasOpen.get(id) !== "unchanged" && !report.coverage.reviewed.includes(file ?? ""),
  );
  const sinceLast = {
    new: ids.filter((id) => !wasOpen.has(id)),
    stillOpen: ids.filter((id) => wasOpen.has(id)),
    fixed: now
      .filter((finding) => !isOpen(finding) && wasOpen.has(finding.id))
      .map(({ id, severity, title, file, line }) => ({ id, severity, title, file, line })),
  };
  const notice = `The code of ${countOf(unread.length, "open finding")} was edited, but no model has read the edit.`;
  return {
    ...report,
    findings,
    dropped: [...report.dropped.filter((one) => !(isFiltered(one) && ids.includes(one.id ?? ""))), ...carried.dropped],
    notices: [...report.notices, ...(unread.length > 0 ? [notice] : [])],
    ...(sinceLast.stillOpen.length + sinceLast.fixed.length > 0 && { sinceLast }),
  };
}

const plainFinding = ({ origin: _origin, ...tracked }: Remembered): Finding => withoutTracking(tracked);
