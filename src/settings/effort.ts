export const EFFORTS = ["min", "low", "medium", "high", "xhigh", "max"] as const;
export type Effort = (typeof EFFORTS)[number];

/** From effort `medium` up, reviewers may read beyond the change. */
export const isEnoughToExplore = (effort: Effort): boolean => EFFORTS.indexOf(effort) >= EFFORTS.indexOf("medium");
