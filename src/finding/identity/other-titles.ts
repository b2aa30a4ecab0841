import { unique } from "../../base/collections.ts";
import type { Finding } from "../report.ts";
import { isRewording } from "./rewording.ts";

const MOST_TITLES = 3;

/** What else its reviewers called it. Merging goes by words, so a title that reads as another problem stays in sight. */
export function otherTitles(finding: Finding): string[] {
  const titled = (title: string): Finding => ({ ...finding, title, description: "", english: undefined });
  return unique(finding.sources.map(({ title }) => title))
    .filter((title) => title && title !== finding.title && !isRewording(titled(title), finding))
    .slice(0, MOST_TITLES);
}
