/** Most serious first. */
export const SEVERITIES = ["critical", "warning", "info"] as const;

/** Surest first. */
export const CONFIDENCES = ["high", "medium", "low"] as const;

/** Strongest first. */
export const SUPPORTS = ["checked", "agreed", "verified", "single"] as const;

/** Why a model's fix would damage its file. */
export const FLAWS = ["empty", "too-long", "marks", "placeholder", "prose", "loses-code", "repeats", "syntax"] as const;
