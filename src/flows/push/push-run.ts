import type { CiJob } from "../../hosts/ci/job.ts";
import type { GitHub } from "../../hosts/github/client.ts";
import type { DraftFix } from "../../hosts/github/fix-pull-request.ts";
import type { CommitName, ReviewedCommit } from "../../hosts/github/issue-body.ts";
import type { Remote } from "../../hosts/remote.ts";
import type { Credentials } from "../../reviewers/ci/credentials.ts";
import type { Settings } from "../../settings/options/table.ts";
import type { FixOffer } from "./fix/offer-fix.ts";

/** What the commits of one run share. */
export type PushRun = Readonly<{
  job: CiJob;
  github: GitHub;
  remote: Remote;
  credentials: Credentials;
}>;

export type Reviewed = ReviewedCommit &
  Readonly<{
    kind: "reviewed";
    /** Those of its parent. */
    settings: Settings;
    unseated: readonly string[];
    /** No model was seated, and not by the user's choice. */
    lacksReviewer: boolean;
    /** For a commit that a limit kept from the models: how to have it reviewed. */
    remedy?: string | undefined;
    issue?: DraftFix["issue"];
    mayGetFix?: boolean;
    fix?: FixOffer;
    /** Why its issue or its fix could not be made. */
    problems: readonly string[];
  }>;

/** What became of one commit. One that was skipped is `reviewed` too, by the built-in checks: see its report's status. */
export type Outcome = Reviewed | (CommitName & Readonly<{ kind: "broken"; reason: string }>);

export const isSkipped = (outcome: Outcome): boolean =>
  outcome.kind === "reviewed" && outcome.report.status === "skipped";

/** Skipped, and the built-in checks found nothing. */
export const isQuietSkip = (outcome: Outcome): boolean =>
  outcome.kind === "reviewed" && isSkipped(outcome) && outcome.report.findings.length === 0;
