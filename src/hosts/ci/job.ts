import type { Environment } from "../../base/environment.ts";
import type { Log } from "../../base/log.ts";
import type { Claim } from "../../finding/report.ts";
import type { Push } from "../../git/pushed-commits.ts";
import type { PullRequest } from "../host.ts";

export type JobLog = Log &
  Readonly<{
    /** Shows an error. The door reads `hasFailed` at the end, to set the exit code. */
    fail: (text: string) => void;
    hasFailed: () => boolean;
    /** Shows a finding beside its lines, which needs no permission. */
    annotate: (finding: Claim) => void;
  }>;

/** What started the job. */
export type CiEvent = Readonly<{
  /** The CI's own name for it. Empty if there is none. */
  name: string;
  push: Push | undefined;
  pullRequest: Readonly<{ number: unknown }> | undefined;
  /** Set if a comment started the job. Its text is read from the host, with all that is waiting. */
  comment?: Readonly<{ author: string | undefined; isBot: boolean }> | undefined;
  isMergeQueue?: boolean;
  commit: string;
  /** The branch that was pushed or proposed. For a tag, the default branch. */
  branch: string;
  actor: string | undefined;
  isRepositoryPublic: boolean;
}>;

/** All that a flow knows of the CI job in which it runs. */
export type CiJob = Readonly<{
  env: Environment;
  cwd: string;
  /** The settings that were given to this step, as inputs or flags. */
  given: object;
  /** Needed before the settings can be read, as they may have to be fetched. */
  token: string | undefined;
  event: CiEvent;
  /** The event's pull request, on the code host that this CI belongs to. */
  openPullRequest: () => Promise<PullRequest>;
  /** Brings the review's job for this head in line with a new verdict. False if there is none to run again. */
  rerunReview?: ((head: string, passes: boolean) => Promise<boolean>) | undefined;
  log: JobLog;
  /** The most characters that the job's summary page takes. */
  summaryLimit: number;
  addSummary: (markdown: string) => Promise<void>;
  setOutputs: (outputs: Readonly<Record<string, string | number | boolean>>) => void;
}>;
