import type { GitHub } from "../client.ts";

type Run = Readonly<{ id: number; workflow_id: number; event: string; status: string; conclusion: string | null }>;

const RUNS = "/repos/{owner}/{repo}/actions/runs";

/**
 * A comment's job is not the required check, and no token may change a job's result. So this runs the head's review
 * again, in the same workflow, if it ended otherwise than it now would. False if there is no such run.
 */
export async function rerunReview(github: GitHub, ownRun: string, head: string, passes: boolean): Promise<boolean> {
  const own = await github.read<Run>("actions", `GET ${RUNS}/{id}`, { id: ownRun });
  const route = "GET /repos/{owner}/{repo}/actions/workflows/{workflow}/runs";
  const listed = await github.read<{ workflow_runs?: Run[] }>("actions", route, {
    workflow: own.workflow_id,
    head_sha: head,
    per_page: 100,
  });
  const latest = listed.workflow_runs
    ?.filter(({ event }) => /^pull_request(_target)?$/.test(event))
    .sort((a, b) => b.id - a.id)[0];
  if (!latest) return false;
  // A run that has not ended reads the comments itself.
  if (latest.status !== "completed" || (latest.conclusion === "success") === passes) return true;
  const { id, conclusion } = latest;
  const hasStarted = async (): Promise<true | undefined> =>
    (await github.read<Run>("actions", `GET ${RUNS}/{id}`, { id })).status !== "completed" || undefined;
  await github.create(
    "actions",
    `POST ${RUNS}/{id}/${conclusion === "failure" ? "rerun-failed-jobs" : "rerun"}`,
    { id },
    hasStarted,
  );
  return true;
}
