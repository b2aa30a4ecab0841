export declare const parseFinding: (value: unknown) => {
    severity: "critical" | "info" | "warning";
    confidence: "high" | "low" | "medium";
    category: string;
    title: string;
    description: string;
    /** What goes wrong, for whom. */
    impact: string | null;
    /** Relative to the repository's root. Only an unmatched finding, or one of a reply made elsewhere, can lack a file or a line. */
    /** The test, or the last one that was run. */
    file: string | null;
    line: number | null;
    /** Null for a single line. */
    endLine: number | null;
    /** Other places of the same root cause. */
    alsoAt: {
        file: string;
        line: number;
    }[];
    /** Once grounded: the whole lines `line` to `endLine`, as they stand in the file, secrets masked. */
    quote: string | null;
    /** Text that replaces the quoted lines. An empty string deletes them. */
    fix: string | null;
    /** The file of the team's rule that it is a breach of. */
    rule?: string | undefined;
    /** Under `language`: the same in English, by which findings are compared. It is not shown. */
    english?: {
        title: string;
        description: string;
    } | undefined;
    /** Survives lines moving above the finding. */
    id: string;
    /**
   * `agreed`: found by two or more reviewers on their own. `verified`: found by one, confirmed by another.
   * `checked`: proven by a built-in check. `single`: one reviewer's word.
   */
    support: "agreed" | "checked" | "single" | "verified";
    confirmedBy: string | null;
    /** Each reviewer's own report of it. */
    sources: {
        reviewer: string;
        /** A lens, `callers` for the caller check, or null where it is not known. */
        lens: string | null;
        title: string;
        confidence: "high" | "low" | "medium";
    }[];
    /** How the cross-check ended, or null if there was none. `confirmed` on a `single` finding reads "rechecked". */
    crossCheck: "confirmed" | "downgraded" | "failed" | "unsure" | null;
    /** Who made the cross-check, and its reasoning, where it confirmed the finding or was unsure. */
    crossCheckNote?: {
        reviewer: string;
        reason: string;
    } | undefined;
    /** The severity before the cross-check lowered it. */
    originalSeverity: "critical" | "info" | "warning" | null;
    /** The quote is of lines that the change deleted; `line` is where they stood. Such a finding has no fix. */
    deleted: boolean;
    /** The reviewer's quote is not in the file, so the place is the likeliest one. Such a finding has no fix. */
    unmatched: boolean;
    /** Why the reviewer's fix is not offered, if it failed the check. */
    fixFlaw?: "empty" | "loses-code" | "marks" | "placeholder" | "prose" | "repeats" | "syntax" | "too-long" | undefined;
    /** Null unless a proof was asked for. */
    proof: {
        status: "not-reproduced" | "not-run" | "reproduced";
        reason: string | null;
        file: string | null;
        content: string | null;
        /** What runs it, in `folder`. */
        command: string[];
        folder: string;
        output: string;
        /** The tested fix, if there is one, and how many neighbouring tests pass with it as they did without. */
        edits: {
            file: string;
            line: number;
            quote: string;
            fix: string;
        }[];
        neighbours: number;
    } | null;
    /** Numbered lines around it. */
    excerpt: {
        firstLine: number;
        lines: string[];
    } | null;
} | undefined;
declare const parseClaim: (value: unknown) => {
    severity: "critical" | "info" | "warning";
    confidence: "high" | "low" | "medium";
    category: string;
    title: string;
    description: string;
    /** What goes wrong, for whom. */
    impact: string | null;
    /** Relative to the repository's root. Only an unmatched finding, or one of a reply made elsewhere, can lack a file or a line. */
    /** The test, or the last one that was run. */
    file: string | null;
    line: number | null;
    /** Null for a single line. */
    endLine: number | null;
    /** Other places of the same root cause. */
    alsoAt: {
        file: string;
        line: number;
    }[];
    /** Once grounded: the whole lines `line` to `endLine`, as they stand in the file, secrets masked. */
    quote: string | null;
    /** Text that replaces the quoted lines. An empty string deletes them. */
    fix: string | null;
    /** The file of the team's rule that it is a breach of. */
    rule?: string | undefined;
    /** Under `language`: the same in English, by which findings are compared. It is not shown. */
    english?: {
        title: string;
        description: string;
    } | undefined;
};
declare const parseReviewer: (value: unknown) => {
    name: string;
    /** `reproduced`: it fails on the change, and passes with the fix or before the change. */
    status: "failed" | "ok" | "skipped";
    /** Why it is not reproduced. For one that is, why its test was not cross-checked, if it was not. */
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
};
type DeepReadonly<T> = {
    readonly [Key in keyof T]: DeepReadonly<T[Key]>;
};
export type Claim = DeepReadonly<ReturnType<typeof parseClaim>>;
export type ReviewerRecord = Readonly<ReturnType<typeof parseReviewer>>;
export type Finding = DeepReadonly<NonNullable<ReturnType<typeof parseFinding>>>;
export {};
