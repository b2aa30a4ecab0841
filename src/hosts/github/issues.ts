import { QuorumError } from "../../base/errors.ts";
import { HostError } from "../host.ts";
import { readMarker } from "../marker.ts";
import type { GitHub } from "./client.ts";
import { issueBody, issueTitle, type ReviewedCommit, titleLine } from "./issue-body.ts";

export type Issue = Readonly<{
  number: number;
  html_url: string;
  state: string;
  title: string;
  body?: string | null;
  user?: Readonly<{ login?: string }> | null;
  author_association?: string;
  pull_request?: unknown;
}>;

export type IssueStyle = Readonly<{ label: string; titlePrefix: string; pusher: string | undefined }>;

/** Gives a commit its one issue: the one that it has, open or closed, or else a new one. */
export type FileIssue = (commit: ReviewedCommit, style: IssueStyle) => Promise<Issue & { isNew: boolean }>;

const ISSUES = "/repos/{owner}/{repo}/issues";

export class IssuesOffError extends QuorumError {
  constructor() {
    super("Issues are turned off in this repository.", "Turn on Issues under Settings > General > Features.");
  }
}

/** AI Commit Review left no marker: its issues are known by their title. */
function isAbout(issue: Issue, sha: string, titlePrefix: string): boolean {
  if (issue.pull_request) return false;
  const marked = Object(readMarker("issue", issue.body)?.data).commit;
  if (marked) return marked === sha;
  const prefix = `${titleLine(titlePrefix)} `;
  const named = issue.title.startsWith(prefix) && /^[0-9a-f]{7,}/.exec(issue.title.slice(prefix.length))?.[0];
  return Boolean(named && sha.startsWith(named));
}

/** The issue of a skipped or partial review must not swallow what a complete review then finds. */
function isOutgrown(issue: Issue, { report }: ReviewedCommit): boolean {
  const { filed } = Object(readMarker("issue", issue.body)?.data);
  return Array.isArray(filed) && report.status === "reviewed" && report.findings.some(({ id }) => !filed.includes(id));
}

/** Anyone can open an issue with our title, to keep a review from being filed. Only the team can label one. */
const isFromTeam = ({ user, author_association = "" }: Issue): boolean =>
  user?.login?.endsWith("[bot]") || ["OWNER", "MEMBER", "COLLABORATOR"].includes(author_association);

export function issueFiler(github: GitHub): FileIssue {
  const labelled = new Map<string, readonly Issue[]>();
  const list = (filter: object, isLast?: () => boolean): Promise<Issue[]> =>
    github.list<Issue>("issues", `GET ${ISSUES}`, { state: "all", ...filter }, isLast);

  // Not the search API, whose index lags. The newest page also holds an issue that lost its label, or never got it.
  async function find(
    commit: ReviewedCommit,
    { label, titlePrefix }: IssueStyle,
    isFresh: boolean,
  ): Promise<Issue | undefined> {
    const isIt = (issue: Issue): boolean => isAbout(issue, commit.sha, titlePrefix) && !isOutgrown(issue, commit);
    if (isFresh || !labelled.has(label)) labelled.set(label, await list({ labels: label }));
    return labelled.get(label)?.findLast(isIt) ?? (await list({}, () => true)).filter(isFromTeam).findLast(isIt);
  }

  async function file(commit: ReviewedCommit, style: IssueStyle): ReturnType<FileIssue> {
    const existing = await find(commit, style, false);
    if (existing) return { ...existing, isNew: false };
    if (!labelled.get(style.label)?.length) await createLabel(github, style.label);
    const fields = {
      title: issueTitle(style.titlePrefix, commit),
      body: issueBody(github.dialect, commit, style.pusher),
      labels: [style.label],
    };
    const issue = await github.create("issues", `POST ${ISSUES}`, fields, () => find(commit, style, true));
    labelled.set(style.label, [issue, ...(labelled.get(style.label) ?? [])]);
    return { ...issue, isNew: true };
  }

  return (commit, style) =>
    file(commit, style).catch((error) => {
      throw error instanceof HostError && error.answer.status === 410 ? new IssuesOffError() : error;
    });
}

/** GitHub refuses a label that exists, and an issue is worth more than its colour. */
async function createLabel(github: GitHub, name: string): Promise<void> {
  const fields = { name, color: "8250df", description: "Problems that Quorum found in a pushed commit" };
  await github.update("issues", "POST /repos/{owner}/{repo}/labels", fields).catch(() => undefined);
}
