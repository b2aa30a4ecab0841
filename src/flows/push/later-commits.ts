import { droppedAs } from "../../finding/finding.ts";
import { isSecret } from "../../finding/identity/identity.ts";
import type { Finding, Report } from "../../finding/report.ts";
import { withChange } from "../../git/change/change.ts";
import type { FileDiff } from "../../git/change/file-diff.ts";
import type { Repository } from "../../git/repository.ts";
import type { ReviewRequest } from "../../review/request.ts";
import { diffCommits, fateOf } from "./follow-lines.ts";

/** A commit, its first parent, and the last commit of its push. */
type Span = Readonly<{ parent: string; sha: string; tip: string | undefined }>;

/** Runs the engine with the commit's own settings and reviewers. */
type Review = (request: Omit<ReviewRequest, "config" | "seats">) => Promise<Report>;

/** Where a finding's places fared differently, only another review can tell what is left of it. */
function fateOfAll(finding: Finding, diffs: readonly FileDiff[]): ReturnType<typeof fateOf> {
  const own = fateOf(finding, diffs);
  const others = finding.alsoAt.map((place) => fateOf({ ...finding, ...place, endLine: null, deleted: false }, diffs));
  return others.every((fate) => fate === own) ? own : "rewritten";
}

/** Drops the findings that the rest of the push is shown to have mended. In doubt, a finding is filed. */
export async function withoutUndone(repo: Repository, report: Report, span: Span, review: Review): Promise<Report> {
  const { parent, sha, tip } = span;
  // A pushed secret is out, whatever a later commit does.
  const candidates = report.findings.filter((finding) => !isSecret(finding));
  if (!tip || tip === sha || candidates.length === 0) return report;
  const diffs = await diffCommits(repo, sha, tip).catch(() => []);
  const rewritten = candidates.filter((finding) => fateOfAll(finding, diffs) === "rewritten");
  const mended = await findMended(repo, { before: parent, after: tip }, rewritten, diffs, review).catch(() => []);
  const undone = [...candidates.filter((finding) => fateOfAll(finding, diffs) === "undone"), ...mended];
  const dropped = undone.map((finding) =>
    droppedAs(finding, "undone", "A later commit of the push changed this code."),
  );
  const findings = report.findings.filter((finding) => !undone.includes(finding));
  return { ...report, findings, dropped: [...report.dropped, ...dropped] };
}

/** Reviews their files as the push leaves them. A finding is mended if its files are read and nothing is found in them. */
async function findMended(
  repo: Repository,
  trees: Readonly<{ before: string; after: string }>,
  findings: readonly Finding[],
  diffs: readonly FileDiff[],
  review: Review,
): Promise<Finding[]> {
  if (findings.length === 0) return [];
  const pathOf = ({ file }: Pick<Finding, "file">): string | null =>
    diffs.find(({ before }) => before?.path === file)?.path ?? file;
  const pathsOf = (finding: Finding): (string | null)[] => [finding, ...finding.alsoAt].map(pathOf);
  const earlier = findings.map((finding) => ({ ...finding, file: pathOf(finding) }));
  const again = await withChange(repo, { kind: "trees", ...trees, message: "" }, (change) => {
    const own = findings.flatMap(pathsOf);
    // A place outside the change is seen only beside what it calls, which may be any file.
    const isAnyOutside = own.some((file) => !change.files.some(({ path }) => path === file));
    const others = isAnyOutside ? [] : change.files.filter(({ path }) => !own.includes(path));
    return review({ change, earlier, alreadyReviewed: new Set(others.map(({ path }) => path)) });
  });
  return findings.filter((finding) => {
    const paths = pathsOf(finding);
    const isAbout = ({ file }: Pick<Finding, "file">): boolean => paths.includes(file);
    const wasRead = finding.support === "checked" || !again.coverage.notReviewed.some(isAbout);
    return wasRead && !again.findings.some((left) => [left, ...left.alsoAt].some(isAbout));
  });
}
