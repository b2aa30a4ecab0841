import { variable } from "../../base/environment.ts";
import { explainError, QuorumError } from "../../base/errors.ts";
import { allowV8Flags } from "../../code/wasm-optimiser.ts";
import type { CiJob } from "../../hosts/ci/job.ts";
import { outputsOf } from "../../hosts/ci/outputs.ts";
import { openActionsJob, setOutputs } from "../../hosts/github/actions/job.ts";
import { actionsLog } from "../../hosts/github/actions/log.ts";

type Handler = Readonly<{ takes: (job: CiJob) => boolean; run: (job: CiJob) => Promise<void> }>;

/** The first row that takes the job runs it. */
const EVENTS: readonly Handler[] = [
  {
    takes: ({ given, env, event }) =>
      "commit-sha" in given || Boolean(variable(env, "QUORUM_COMMIT_SHA")) || event.name === "push",
    run: async (job) => (await import("../../flows/push/run-push.ts")).runPush(job),
  },
  {
    takes: ({ event }) => Boolean(event.pullRequest ?? event.comment ?? event.isMergeQueue),
    run: async (job) => (await import("../../flows/pull-request/run-in-ci.ts")).runPullRequest(job),
  },
];

function runJob(job: CiJob): Promise<void> {
  const handler = EVENTS.find(({ takes }) => takes(job));
  if (handler) return handler.run(job);
  throw new QuorumError(
    `Quorum finds nothing to review in ${job.event.name ? `a \`${job.event.name}\` event` : "a run without an event"}.`,
    "Run it on `pull_request`, `pull_request_target` or `push`, or give it a `commit-sha`.",
  );
}

allowV8Flags();
const log = actionsLog(process.stdout);
openActionsJob(process.env, variable(process.env, "GITHUB_WORKSPACE") ?? process.cwd(), log)
  .then(runJob)
  .catch((error) => {
    log.fail(explainError(error));
    setOutputs(outputsOf([]));
  })
  .finally(() => {
    process.exitCode = log.hasFailed() ? 1 : 0;
  });
