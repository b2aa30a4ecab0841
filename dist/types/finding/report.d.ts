import type { Finding, ReviewerRecord } from "./schema.js";
export { CONFIDENCES, SEVERITIES } from "./levels.js";
export type { Claim, Finding, ReviewerRecord } from "./schema.js";
export type Severity = Finding["severity"];
export type Confidence = Finding["confidence"];
export type Support = Finding["support"];
export type Source = Finding["sources"][number];
export type Excerpt = NonNullable<Finding["excerpt"]>;
export type Proof = NonNullable<Finding["proof"]>;
export type ProofEdit = Proof["edits"][number];
export type Flaw = NonNullable<Finding["fixFlaw"]>;
export declare const LENSES: readonly ["code", "security", "comments"];
export type Lens = (typeof LENSES)[number];
/** The reviewer that stands behind the built-in checks. */
export declare const CHECKS = "checks";
export declare const DROP_CAUSES: readonly ["malformed", "invented", "excluded", "dismissed", "refuted", "votes", "severity", "undone"];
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
export type NotReviewed = Readonly<{
    file: string;
    reason: string;
    /** True for files that need no review, such as lock files. Any other file here makes the review `partial`. */
    byDesign: boolean;
    /** Set where a flow acts on the reason. `withheld`: an exclusion that the change's base lacks keeps it from the models. */
    cause?: "withheld";
}>;
export type Place = Readonly<{
    file: string;
    line: number;
}>;
/** A definition that the change touched, with its callers in code that the change left alone. */
export type ChangedSymbol = Place & Readonly<{
    name: string;
    change: "body" | "signature" | "removed";
    callers: readonly Place[];
}>;
export type Report = Readonly<{
    schemaVersion: 1;
    status: "reviewed" | "partial" | "checks-only" | "skipped" | "failed";
    skipReason: string | null;
    /** The user asked for the built-in checks alone, so the review is complete without a model. */
    choseChecks?: boolean | undefined;
    /** The files were reviewed as they stand, so all their lines count as changed. */
    isWhole?: boolean | undefined;
    summary: string;
    findings: readonly Finding[];
    /** Where earlier reviews of the branch had findings in this code. `new` and `stillOpen` are the ids of `findings`. */
    sinceLast?: Readonly<{
        new: readonly string[];
        stillOpen: readonly string[];
        fixed: readonly Pick<Finding, "id" | "severity" | "title" | "file" | "line">[];
    }> | undefined;
    dropped: readonly DroppedFinding[];
    reviewers: readonly ReviewerRecord[];
    coverage: Readonly<{
        reviewed: readonly string[];
        notReviewed: readonly NotReviewed[];
    }>;
    /** The files that wait past `max-diff-lines`, if any, with how many of their changed lines are reviewed. */
    pastLimit?: readonly Readonly<{
        file: string;
        linesRead: number;
    }>[] | undefined;
    /** Changed definitions that have callers elsewhere. */
    symbols: readonly ChangedSymbol[];
    /** The rule files that reached a reviewer. Absent in a report made elsewhere. */
    rules?: readonly Readonly<{
        file: string;
    }>[] | undefined;
    /** What else the user should know, such as a setting that was ignored. */
    notices: readonly string[];
    /** Added and deleted lines, in the files that selection kept. */
    changedLines: number;
    ms: number;
}>;
export declare const isAtLeast: (severity: Severity, threshold: Severity | "never") => boolean;
/** The reviewers that found it on their own. Each has one vote, whatever the number of its lenses. */
export declare const votersOf: (finding: Pick<Finding, "sources">) => string[];
