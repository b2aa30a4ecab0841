import { QuorumError } from "../../base/errors.ts";
import { countOf, shorten } from "../../base/text/text.ts";
import { testOf } from "../../finding/proof.ts";
import type { Finding } from "../../finding/report.ts";
import { shortSha } from "../../git/pushed-commits.ts";
import { fitBody } from "../../render/markdown/blocks.ts";
import type { Dialect } from "../../render/markdown/dialect.ts";
import { titleMarkdown } from "../../render/markdown/finding.ts";
import { markdownCode, markdownLine } from "../../render/markdown/text.ts";
import { describeSupport } from "../../render/support.ts";
import { HostError } from "../host.ts";
import { writeMarker } from "../marker.ts";
import type { GitHub } from "./client.ts";
import { commitMarkdown, findingPlace, type ReviewedCommit, titleLine } from "./issue-body.ts";
import type { Issue } from "./issues.ts";

export type LeftOut = Readonly<{ finding: Finding; reason: string }>;

export type DraftFix = Readonly<{
  commit: ReviewedCommit;
  /** Undefined where issues are turned off. */
  issue: (Issue & { isNew: boolean }) | undefined;
  branch: string;
  base: string;
  titlePrefix: string;
  fixed: readonly Finding[];
  leftOut: readonly LeftOut[];
  /** The check that passed, if the workflow names one. */
  checkCommand: string | undefined;
}>;

type Pull = Readonly<{ html_url: string; head?: Readonly<{ ref?: string }> }>;

const PULLS = "/repos/{owner}/{repo}/pulls";

/** The address of the branch's pull request, open or closed. */
export async function findFixPullRequest(github: GitHub, branch: string): Promise<string | undefined> {
  const head = `${github.repository.split("/")[0]}:${branch}`;
  const pulls = await github.list<Pull>("pull-requests", `GET ${PULLS}`, { state: "all", head });
  return pulls.find((pull) => (pull.head?.ref ?? branch) === branch)?.html_url;
}

export async function openFixPullRequest(github: GitHub, fix: DraftFix): Promise<string> {
  const { commit, branch, base } = fix;
  const title = titleLine(`${fix.titlePrefix} ${shortSha(commit.sha)}`);
  const fields = { title, body: fixBody(github.dialect, fix), head: branch, base, draft: true };
  const find = async (): Promise<Pull | undefined> => {
    const url = await findFixPullRequest(github, branch);
    return url ? { html_url: url } : undefined;
  };
  try {
    return (await github.create("pull-requests", `POST ${PULLS}`, fields, find)).html_url;
  } catch (error) {
    if (!(error instanceof HostError)) throw error;
    // Another run for the same commit may have been quicker.
    const theirs = error.answer.status === 422 && (await find());
    if (theirs) return theirs.html_url;
    throw new QuorumError(
      `The fix is on the branch \`${branch}\`, but has no pull request. ${error.problem}`,
      error.nextStep,
    );
  }
}

export const findingBullet = (dialect: Dialect, commit: ReviewedCommit, { finding, reason }: LeftOut): string =>
  `- ${titleMarkdown(finding)} (${findingPlace(dialect, commit, finding)}): ${markdownLine(reason)}`;

function fixBody(dialect: Dialect, { commit, issue, fixed, leftOut, checkCommand }: DraftFix): string {
  // An earlier run's issue may hold findings that this run did not make.
  const verb = issue?.isNew && leftOut.length === 0 ? "Closes" : "Part of";
  const check = checkCommand
    ? `${markdownCode(shorten(checkCommand, 300))} passed on a patched copy.`
    : `No test has run on them${fixed.some(testOf) ? " together" : ""}.`;
  const testNote = (finding: Finding): string => {
    const test = testOf(finding);
    return test ? `. Its test, ${markdownCode(test.file)}, fails without the patch and passed with it` : "";
  };
  return fitBody(dialect, {
    head: [
      writeMarker("fix", { commit: commit.sha }),
      `Patches for ${countOf(fixed.length, "finding")} in ${commitMarkdown(dialect, commit)}`,
      issue ? `${verb} #${issue.number}: [the review](${issue.html_url}).` : "",
      `Models wrote these patches, so read them before you merge. ${check}`,
      "### Fixed",
    ],
    parts: [
      ...fixed.map((finding) =>
        findingBullet(dialect, commit, { finding, reason: describeSupport(finding) + testNote(finding) }),
      ),
      leftOut.length > 0 ? "### Left out" : "",
      ...leftOut.map((entry) => findingBullet(dialect, commit, entry)),
    ],
  });
}
