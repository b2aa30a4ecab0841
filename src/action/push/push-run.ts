import type { Push } from "../../change/pushed-commits.ts";
import type { GitHub } from "../../github/client.ts";
import type { DraftFix } from "../../github/fix-pull-request.ts";
import type { CommitName, ReviewedCommit } from "../../github/issue-body.ts";
import type { Remote } from "../../github/remote.ts";
import type { Settings } from "../../settings/options.ts";
import type { ActionContext } from "../context.ts";
import type { Credentials } from "./credentials.ts";
import type { FixOffer } from "./fix/offer-fix.ts";

/** What the commits of one run share. */
export type PushRun = Readonly<{
  context: ActionContext;
  github: GitHub;
  remote: Remote;
  credentials: Credentials;
  /** Undefined under any other event. */
  push: Push | undefined;
}>;

export type Reviewed = ReviewedCommit &
  Readonly<{
    kind: "reviewed";
    /** Those of its parent. */
    settings: Settings;
    unseated: readonly string[];
    /** No model was seated, and not by the user's choice. */
    lacksReviewer: boolean;
    issue?: DraftFix["issue"];
    mayGetFix?: boolean;
    fix?: FixOffer;
    /** Why its issue or its fix could not be made. */
    problems: readonly string[];
  }>;

export type Skipped = CommitName &
  Readonly<{ kind: "skipped"; reason: string; changedLines: number; notices: readonly string[] }>;

/** What became of one commit. */
export type Outcome = Reviewed | Skipped | (CommitName & Readonly<{ kind: "broken"; reason: string }>);
