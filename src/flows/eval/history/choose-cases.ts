import { groupBy } from "../../../base/collections.ts";
import { QuorumError } from "../../../base/errors.ts";
import { countOf, shorten } from "../../../base/text/text.ts";
import type { Repository } from "../../../git/repository.ts";
import type { Seat } from "../../../reviewers/reviewer.ts";
import type { Configuration } from "../../../settings/load-settings.ts";
import type { Defect } from "../case-formats.ts";
import { spread } from "../spread.ts";
import { findCommitsWithoutFix, findDefects, isSource, type ShippedDefect, subjectOf } from "./find-defects.ts";
import { type PastCommit, readHistory } from "./read-history.ts";
import { checkLabel } from "./weed.ts";

/** A commit with its known defects, if any. */
export type HistoryCase = Readonly<{ commit: PastCommit; defects: readonly Defect[] }>;

type HistoryRequest = Readonly<{
  repo: Repository;
  config: Configuration;
  limit: number;
  judge: Seat | undefined;
  onProgress: (line: string) => void;
}>;

const LONGEST_MESSAGE = 600;

/** The newest commits that shipped a defect, and one commit with no known fix for every two of them. */
export async function chooseCases(request: HistoryRequest): Promise<HistoryCase[]> {
  const { repo, limit, onProgress } = request;
  const history = await readHistory(repo);
  const candidates = groupBy(await findDefects(repo, history), ({ commit }) => commit.sha);
  if (candidates.size === 0) {
    throw new QuorumError(
      `Found no case in ${countOf(history.length, "commit")}: no small fix with a test goes back to one recent commit.`,
      "Write cases as docs/eval.md shows, or run `quorum eval` without --from-history to use the starter set.",
    );
  }
  onProgress(`Read ${countOf(history.length, "commit")}. A later fix points at ${candidates.size} of them.`);

  const faulty: HistoryCase[] = [];
  for (const shipped of candidates.values()) {
    if (faulty.length === Math.ceil((limit * 2) / 3)) break;
    // A fix that was also picked onto another branch is one defect.
    const distinct = [...new Map(shipped.map((defect) => [JSON.stringify(defect.places), defect])).values()];
    const defects = (await Promise.all(distinct.map((defect) => labelOf(defect, request)))).flat();
    if (shipped[0] && defects.length > 0) faulty.push({ commit: shipped[0].commit, defects });
  }
  if (faulty.length === 0) {
    throw new QuorumError(
      "No case is left: the judge took none of the fixes for the mending of a defect.",
      "Add --dry-run to write the cases all the same, and read them yourself.",
    );
  }

  // Commits of the same period come first, then the oldest: the very newest have had no time to be fixed.
  const ages = faulty.map(({ commit }) => history.indexOf(commit));
  const period = new Set(history.slice(Math.min(...ages), Math.max(...ages)));
  const unfixed = findCommitsWithoutFix(history).filter(({ sha }) => !candidates.has(sha));
  const ofPeriod = unfixed.filter((commit) => period.has(commit));
  const count = Math.min(limit - faulty.length, Math.ceil(faulty.length / 2));
  const others = unfixed.filter((commit) => !period.has(commit)).reverse();
  const ordinary = [...spread(ofPeriod, count), ...others].slice(0, count);
  return [...faulty, ...ordinary.map((commit) => ({ commit, defects: [] }))];
}

/** Empty if the judge holds that it is no defect. */
async function labelOf(shipped: ShippedDefect, { repo, config, judge, onProgress }: HistoryRequest): Promise<Defect[]> {
  const ruling = judge && (await checkLabel(repo, shipped, judge, config));
  const name = shipped.commit.sha.slice(0, 12);
  if (ruling && "failure" in ruling) onProgress(`The judge failed, so ${name} is kept unchecked: ${ruling.failure}`);
  const checked = ruling && "isDefect" in ruling ? ruling : undefined;
  if (checked && !checked.isDefect) {
    onProgress(`The judge left out ${name}: ${checked.description}`);
    return [];
  }
  const { fix } = shipped;
  const [place, ...alsoAt] = rangesOf(shipped.places);
  const patch = fix.edits.filter(isSource).map(({ isAdded, text }) => `${isAdded ? "+" : "-"} ${text.trim()}`);
  const description = [
    checked?.description || shorten(fix.message.trim().split("\n").slice(1).join("\n").trim(), LONGEST_MESSAGE),
    `Fixed by ${fix.sha.slice(0, 12)}:`,
    ...patch,
  ];
  return place ? [{ ...place, alsoAt, title: subjectOf(fix), description: description.join("\n").trim() }] : [];
}

/** Neighbouring lines become one range. */
function rangesOf(places: ShippedDefect["places"]): Defect["alsoAt"] {
  const ranges: { file: string; line: number; endLine: number }[] = [];
  for (const { file, line } of places) {
    const last = ranges.at(-1);
    if (last?.file === file && last.endLine === line - 1) last.endLine = line;
    else ranges.push({ file, line, endLine: line });
  }
  return ranges;
}
