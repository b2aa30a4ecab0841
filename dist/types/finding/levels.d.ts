/** Most serious first. */
export declare const SEVERITIES: readonly ["critical", "warning", "info"];
/** Surest first. */
export declare const CONFIDENCES: readonly ["high", "medium", "low"];
/** Strongest first. */
export declare const SUPPORTS: readonly ["checked", "agreed", "verified", "single"];
/** Why a model's fix would damage its file. */
export declare const FLAWS: readonly ["empty", "too-long", "marks", "placeholder", "prose", "loses-code", "repeats", "syntax"];
