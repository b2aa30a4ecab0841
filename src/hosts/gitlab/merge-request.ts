import { z } from "zod";
import type { Environment } from "../../base/environment.ts";
import { HostError, type HostedRepository, type Issue, type PullRequest } from "../host.ts";
import { numbersIn } from "../numbers-in.ts";
import { persist } from "../persist.ts";
import { connectGitLab, type GitLab } from "./client.ts";
import { gitLabDialect } from "./dialect.ts";
import { connectDiscussions } from "./discussions.ts";
import { connectMembers } from "./members.ts";
import type { DiffRefs } from "./position.ts";
import { TOKEN_KIND } from "./variables.ts";

const SHA = z.string().regex(/^[0-9a-f]{40,64}$/);
const MERGE_REQUEST = z.object({
  title: z.string(),
  description: z.string().nullish(),
  author: z.object({ id: z.number(), username: z.string() }).nullish(),
  draft: z.boolean().nullish(),
  labels: z.array(z.string()).nullish(),
  source_project_id: z.number().nullish(),
  target_project_id: z.number(),
  diff_refs: z.unknown(),
});
const DIFF_REFS = z.object({ base_sha: SHA, start_sha: SHA, head_sha: SHA });

type Described = z.infer<typeof MERGE_REQUEST> & Readonly<{ refs: DiffRefs }>;

/** GitLab makes a new merge request's diff in the background, so this waits a little for it. */
async function askMergeRequest(gitlab: GitLab, path: string): Promise<Described> {
  let first: unknown = await gitlab.read(path);
  return persist(async () => {
    const { data, error } = MERGE_REQUEST.safeParse(first ?? (await gitlab.read(path)));
    first = undefined;
    if (!data) {
      const problem = `GitLab's description of the merge request lacks a valid \`${error.issues[0]?.path.join(".")}\`.`;
      throw new HostError("refused", problem, "Check GITLAB_URL.");
    }
    const refs = DIFF_REFS.safeParse(data.diff_refs).data;
    if (refs) return { ...data, refs };
    const nextStep = "Run it again later, and check that its branches exist and share history.";
    throw new HostError("unsure", "GitLab has no diff for this merge request yet.", nextStep);
  });
}

/** `ofJob` is the commit that a pipeline is for, which a later push may have replaced. */
export async function openMergeRequest(
  env: Environment,
  hosted: HostedRepository,
  number: number,
  ofJob?: string,
): Promise<PullRequest> {
  const gitlab = connectGitLab(env, hosted);
  const [path, projectUrl] = [`merge_requests/${number}`, `${hosted.serverUrl}/${hosted.repository}`];
  const described = await askMergeRequest(gitlab, path);
  const { refs } = described;
  const head = ofJob ?? refs.head_sha;
  const members = connectMembers(gitlab);
  const { read, post, ...discussions } = connectDiscussions(gitlab, members, path, `${projectUrl}/-/${path}`);
  let latest = refs;
  return {
    title: described.title,
    body: described.description ?? "",
    author: members.nameOf(described.author),
    isFromFork: described.source_project_id !== described.target_project_id,
    isDraft: described.draft ?? false,
    labels: described.labels ?? [],
    head,
    base: refs.start_sha,
    dialect: gitLabDialect(projectUrl),
    remote: { ...hosted, fetchAdvice: `If it still exists, set GITLAB_TOKEN to ${TOKEN_KIND}.` },
    mergeBase: async () => (refs.head_sha === head ? refs.base_sha : undefined),
    ...discussions,
    async read() {
      const [now, said] = await Promise.all([askMergeRequest(gitlab, path), read()]);
      latest = now.refs;
      return { head: latest.head_sha, ...said, notices: [] };
    },
    // The lines were counted in the diff of `head`.
    post: (drafts) => post(drafts, refs.head_sha === head ? refs : latest),
    mayWrite: members.mayWrite,
    readIssue: (number) => askIssue(gitlab, number),
  };
}

/** Never a confidential one, as a review could repeat its text to everyone who sees the merge request. */
async function askIssue(gitlab: GitLab, number: number): Promise<Issue | undefined> {
  type Described = { title?: string; description?: string | null; confidential?: boolean };
  const issue = await gitlab.read<Described>(`issues/${number}`).catch(() => undefined);
  return issue?.title && !issue.confidential ? { title: issue.title, body: issue.description ?? "" } : undefined;
}

export async function listRecent(env: Environment, hosted: HostedRepository, count: number): Promise<number[]> {
  const path = `merge_requests?state=all&order_by=updated_at&sort=desc&per_page=${count}`;
  return numbersIn(await connectGitLab(env, hosted).read(path), "iid");
}
