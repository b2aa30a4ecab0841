/** Most serious first. */
export const SEVERITIES = ["critical", "warning", "info"] as const;
export type Severity = (typeof SEVERITIES)[number];

/** Surest first. */
export const CONFIDENCES = ["high", "medium", "low"] as const;
export type Confidence = (typeof CONFIDENCES)[number];

export const LENSES = ["code", "security", "comments"] as const;
export type Lens = (typeof LENSES)[number];

/** The reviewer that stands behind the built-in checks. */
export const CHECKS = "checks";

/** What a reviewer says about one problem. */
export type Claim = Readonly<{
  severity: Severity;
  confidence: Confidence;
  category: string;
  title: string;
  description: string;
  /** What goes wrong, for whom. */
  impact: string | null;
  /** Relative to the repository's root. Only an unmatched finding, or one of a reply made elsewhere, can lack a file or a line. */
  file: string | null;
  line: number | null;
  /** Null for a single line. */
  endLine: number | null;
  /** Other places of the same root cause. */
  alsoAt: readonly Place[];
  /** Once grounded: the whole lines `line` to `endLine`, as they stand in the file, secrets masked. */
  quote: string | null;
  /** Text that replaces the quoted lines. An empty string deletes them. */
  fix: string | null;
}>;

/** One reviewer's own report of a finding. */
export type Source = Readonly<{
  reviewer: string;
  /** A lens, `callers` for the caller check, or null where it is not known. */
  lens: string | null;
  title: string;
  confidence: Confidence;
}>;

/**
 * `agreed`: found by two or more reviewers on their own. `verified`: found by one, confirmed by another.
 * `checked`: proven by a built-in check. `single`: one reviewer's word.
 */
export type Support = "agreed" | "verified" | "checked" | "single";

/** Numbered lines around a finding. */
export type Excerpt = Readonly<{ firstLine: number; lines: readonly string[] }>;

/** Why a model's fix would damage its file. */
export type Flaw = "empty" | "too-long" | "marks" | "placeholder" | "prose" | "loses-code" | "repeats" | "syntax";

export type Finding = Claim &
  Readonly<{
    /** Survives lines moving above the finding. */
    id: string;
    support: Support;
    confirmedBy: string | null;
    sources: readonly Source[];
    /** How the cross-check ended, or null if there was none. `confirmed` on a `single` finding reads "rechecked". */
    crossCheck: "confirmed" | "unsure" | "downgraded" | "failed" | null;
    /** The severity before the cross-check lowered it. */
    originalSeverity: Severity | null;
    /** The quote is of lines that the change deleted; `line` is where they stood. Such a finding has no fix. */
    deleted: boolean;
    /** The reviewer's quote is not in the file, so the place is the likeliest one. Such a finding has no fix. */
    unmatched: boolean;
    /** Why the reviewer's fix is not offered, if it failed the check. */
    fixFlaw?: Flaw | undefined;
    excerpt: Excerpt | null;
  }>;

export const DROP_CAUSES = ["malformed", "invented", "excluded", "dismissed", "refuted", "votes", "undone"] as const;
export type DropCause = (typeof DROP_CAUSES)[number];

export type DroppedFinding = Readonly<{
  /** Absent for a claim that was dropped before it became a finding. */
  id?: string | undefined;
  title: string;
  file: string | null;
  line: number | null;
  reviewer: string;
  /** Absent in a report made elsewhere. `reason` says it in words. */
  cause?: DropCause | undefined;
  reason: string;
}>;

export type ReviewerRecord = Readonly<{
  name: string;
  status: "ok" | "failed" | "skipped";
  /** Why it failed or was skipped. With `ok`, which of its calls failed, if any did. */
  reason: string | null;
  calls: number;
  /** Replies that came from the cache; they are not among `calls`. */
  cachedCalls: number;
  inputTokens: number;
  outputTokens: number;
  /** Null when the price is unknown. */
  costUsd: number | null;
  ms: number;
}>;

export type NotReviewed = Readonly<{
  file: string;
  reason: string;
  /** True for files that need no review, such as lock files. Any other file here makes the review `partial`. */
  byDesign: boolean;
  /** Set where a flow acts on the reason. `withheld`: an exclusion that the change's base lacks keeps it from the models. */
  cause?: "withheld";
}>;

export type Place = Readonly<{ file: string; line: number }>;

/** A definition that the change touched, with its callers in code that the change left alone. */
export type ChangedSymbol = Place &
  Readonly<{ name: string; change: "body" | "signature" | "removed"; callers: readonly Place[] }>;

export type Report = Readonly<{
  schemaVersion: 1;
  status: "reviewed" | "partial" | "checks-only" | "skipped" | "failed";
  skipReason: string | null;
  /** The user asked for the built-in checks alone, so the review is complete without a model. */
  choseChecks?: boolean | undefined;
  summary: string;
  findings: readonly Finding[];
  dropped: readonly DroppedFinding[];
  reviewers: readonly ReviewerRecord[];
  coverage: Readonly<{ reviewed: readonly string[]; notReviewed: readonly NotReviewed[] }>;
  /** The files that wait past `max-diff-lines`, if any, with how many of their changed lines are reviewed. */
  pastLimit?: readonly Readonly<{ file: string; linesRead: number }>[] | undefined;
  /** Changed definitions that have callers elsewhere. */
  symbols: readonly ChangedSymbol[];
  /** What else the user should know, such as a setting that was ignored. */
  notices: readonly string[];
  /** Added and deleted lines, in the files that selection kept. */
  changedLines: number;
  ms: number;
}>;

export const isAtLeast = (severity: Severity, threshold: Severity | "never"): boolean =>
  threshold !== "never" && SEVERITIES.indexOf(severity) <= SEVERITIES.indexOf(threshold);

/** The reviewers that found it on their own. Each has one vote, whatever the number of its lenses. */
export const votersOf = (finding: Pick<Finding, "sources">): string[] => [
  ...new Set(finding.sources.map((source) => source.reviewer)),
];
