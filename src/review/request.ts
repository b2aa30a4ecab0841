import type { ImpactThread } from "../code/thread.ts";
import type { KnownFinding } from "../finding/identity/follow.ts";
import type { ProgressListener } from "../finding/progress.ts";
import type { Change } from "../git/change/change.ts";
import type { Seat } from "../reviewers/reviewer.ts";
import type { Configuration } from "../settings/load-settings.ts";

/**
 * Why a door keeps a change from the models. `by-design`: none of it needs a review. `limit`: its files stay listed as
 * not reviewed. `no-file`: nothing is left for a model, which makes it a skip unless the built-in checks find something.
 */
export type Skip = Readonly<{ cause: "by-design" | "limit" | "no-file"; reason: string }>;

/** What a door hands to the engine. */
export type ReviewRequest = Readonly<{
  change: Change;
  config: Configuration;
  /** Empty for the built-in checks alone. */
  seats: readonly Seat[];
  /** `seats` is empty because the user wants no model. */
  choseChecks?: boolean | undefined;
  /** The text of the issues that the change is to close. */
  intent?: string | undefined;
  /** Goes with empty `seats`. */
  skip?: Skip;
  /** Findings that someone does not want to see again. They end up in `dropped`. */
  dismissed?: readonly KnownFinding[];
  /** Dismissals that the door applies itself. The findings they may be about are not joined with others. */
  keepApart?: readonly KnownFinding[] | undefined;
  /** Files that were validly reviewed as they are now. They count as reviewed, and go to no model. */
  alreadyReviewed?: ReadonlySet<string>;
  /** For files that the line limit cut in an earlier run: how many of their changed lines were validly reviewed. */
  linesRead?: ReadonlyMap<string, number>;
  /**
   * Open findings on an earlier version of the change. Reviewers are asked to report again those that still stand,
   * and such a finding keeps its id.
   */
  earlier?: readonly KnownFinding[];
  /** A cached reply on the same code will do, though its reviewer was not told of `earlier`. */
  isEarlierAHint?: boolean;
  /** The tree of that earlier version. Reviewers then judge only `earlier`, and what was edited since. */
  followUpOf?: string | undefined;
  /** The call graph's thread, from a door that started it ahead of time. The review closes it. */
  impactThread?: ImpactThread;
  onProgress?: ProgressListener | undefined;
  signal?: AbortSignal | undefined;
}>;
