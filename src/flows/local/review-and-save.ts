import { markFindings } from "../../finding/identity/follow.ts";
import { NO_TEST, withProof, worthProving } from "../../finding/proof.ts";
import type { Report } from "../../finding/report.ts";
import { codeAfter } from "../../git/change/code-after.ts";
import type { ReviewRequest } from "../../review/request.ts";
import { runReview } from "../../review/review.ts";
import { loadBranchFindings } from "./store/branch-findings.ts";
import { saveLastReview } from "./store/last-review.ts";

/**
 * Reviews a change in the user's clone, in the light of the earlier reviews of its branch. With `isSaved`, `fix` and
 * `dismiss` now know its findings.
 */
export async function reviewAndSave(request: ReviewRequest): Promise<Readonly<{ report: Report; isSaved: boolean }>> {
  const { change } = request;
  const reviewed = await reviewWithMemory(request);
  const report = request.config.settings.prove ? withUntested(reviewed) : reviewed;
  const marked = await markFindings(codeAfter(change), report.findings);
  return {
    report,
    isSaved: await saveLastReview(change.repo, report.status, marked, "terminal", { ...request, report }),
  };
}

/** Findings that are only remembered join the report after the proofs have run. */
function withUntested(report: Report): Report {
  const untested = worthProving(report.findings).filter(({ proof }) => !proof);
  const proof = { ...NO_TEST, reason: "It is from an earlier review. Run `quorum prove` to test it." };
  const findings = report.findings.map((finding) => (untested.includes(finding) ? withProof(finding, proof) : finding));
  return { ...report, findings };
}

async function reviewWithMemory(given: ReviewRequest): Promise<Report> {
  const { repo, spec } = given.change;
  if (!spec) return runReview(given);
  const notices = [...given.config.notices];
  const branches = await loadBranchFindings(repo, (notice) => notices.push(notice));
  const request = { ...given, config: { ...given.config, notices } };
  // A clone that never had a finding does not load the code that follows them.
  const recollect = async () => (await import("./memory/second-review.ts")).recollect(request, spec, branches);
  const memory = branches.length > 0 ? await recollect() : undefined;
  const report = await runReview({ ...request, earlier: memory?.earlier ?? [], isEarlierAHint: true });
  if (!memory && report.findings.length === 0) return report;
  return (memory ?? (await recollect())).conclude(report);
}
