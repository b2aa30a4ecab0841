import type { KnownFinding } from "../identity/follow.ts";

export const TEAM_FILE = ".quorum/dismissals.yml";
export const TEAM_FILE_VERSION = 1;
export const MAX_TEAM_FILE_BYTES = 4_000_000;

/** A finding that the team does not want to see again, and why. */
export type TeamDismissal = KnownFinding &
  Readonly<{
    reason: string;
    /** It came from a built-in check, which no rule can turn off. */
    isChecked?: boolean | undefined;
    /** ISO 8601. */
    dismissedAt: string;
  }>;
