import pLimit from "p-limit";
import { withCheckout } from "../../git/checkout.ts";
import type { Repository } from "../../git/repository.ts";
import type { CiJob } from "../../hosts/ci/job.ts";
import { connectGitHub } from "../../hosts/github/client.ts";
import { issueFiler } from "../../hosts/github/issues.ts";
import { withRemote } from "../../hosts/remote.ts";
import { guardCredentials } from "../../reviewers/ci/credentials.ts";
import { warnOfPublicSubscriptions, withRunnerAgents } from "../../reviewers/ci/seats.ts";
import { loadSettings } from "../../settings/load-settings.ts";
import { type Choice, chooseCommits } from "./choose-commits.ts";
import { renderJobSummary } from "./job-summary.ts";
import { logChoice, logNotices, logOutcome } from "./log-outcome.ts";
import { pushOutputs } from "./outputs.ts";
import { withFix, withIssue } from "./publish.ts";
import { isQuietSkip, type Outcome, type PushRun } from "./push-run.ts";
import { reviewCommit } from "./review-commit.ts";

const COMMITS_AT_ONCE = 3;

export const runPush = (job: CiJob): Promise<void> =>
  withCheckout(job, (checkout, cwd) => reviewPush({ ...job, cwd }, checkout));

async function reviewPush(job: CiJob, checkout: Repository): Promise<void> {
  const { cwd, env, given, event, log } = job;
  // Without a repository, these are the run's own settings. Each commit then adds those of its parent.
  const config = await loadSettings({ door: "push", cwd, env, given });
  const credentials = guardCredentials(config, log);
  if (event.isRepositoryPublic) warnOfPublicSubscriptions(config, log);
  const github = connectGitHub(env, job.token);

  return withRemote(checkout, github, async (remote) => {
    const run = { job, github, remote, credentials };
    const choice = await chooseCommits(run, config.settings);
    const outcomes: Outcome[] = [];
    // The agents' homes are gone before a check command can run.
    const all = await reviewAndFile(run, choice);
    for (const filed of all) {
      // One line tells of all the commits that were left out, unless the built-in checks found something.
      if (choice.leftOut.includes(filed.sha) && isQuietSkip(filed)) continue;
      const outcome = await withFix(run, filed);
      logOutcome(log, outcome);
      outcomes.push(outcome);
    }
    logChoice(log, choice, all);
    logNotices(log, outcomes);
    await job.addSummary(renderJobSummary(github.dialect, choice, outcomes, job.summaryLimit));
    job.setOutputs(pushOutputs(outcomes, choice.notice));
  });
}

/** Each issue is filed as soon as its review ends, so that a job that is cut short keeps what it has. */
function reviewAndFile(run: PushRun, choice: Choice): Promise<Outcome[]> {
  const [reviewing, filing] = [pLimit(COMMITS_AT_ONCE), pLimit(1)];
  const fileIssue = issueFiler(run.github);
  return withRunnerAgents(run.credentials, run.job.log, (withSeats) =>
    Promise.all(
      [...choice.leftOut, ...choice.commits].map(async (sha) => {
        const outcome = await reviewing(() => reviewCommit(run, withSeats, sha, choice));
        return filing(() => withIssue(run, fileIssue, outcome));
      }),
    ),
  );
}
