// Git merges two insertions only if an unchanged line parts them, and code hosts may ignore a merge attribute. So the
// file starts as a run of numbered comments, the spacers, and each entry goes between two of them, touching no other
// entry. It brings a spacer of its own, so the free gaps never run out.

import { isDeepStrictEqual } from "node:util";
import { stringify } from "yaml";
import { quietly } from "../../base/errors.ts";
import { readTeamFile, withPlainLineEnds } from "./read-team-file.ts";
import { TEAM_FILE_VERSION, type TeamDismissal } from "./team-dismissal.ts";

const GAPS = 64;
const SPACER = /^\s*# (\d{1,2}|[0-9a-f]{8})\s*$/;

const EMPTY_FILE = [
  "# Findings that Quorum no longer reports. Add one with `quorum dismiss ID --team --reason …`.",
  "# `match` finds the code again after edits. Keep the numbered lines: they let branches merge.",
  `version: ${TEAM_FILE_VERSION}`,
  "dismissals:",
  ...Array.from({ length: GAPS + 1 }, (_, number) => `  # ${number}`),
  "",
];

const scalar = (text: string): string => stringify(text, { lineWidth: 0, blockQuote: false }).trimEnd();

/**
 * One line for each field. Git takes a run of more than three lines that both sides share out of a conflict, so at most
 * three stand between `id` and `match`, which differ: keeping both sides then keeps both entries whole.
 */
const linesOf = ({ id, file, title, reason, ...match }: TeamDismissal): string[] => [
  `  - id: "${id}"`,
  `    file: ${scalar(file ?? "")}`,
  `    title: ${scalar(title)}`,
  `    reason: ${scalar(reason)}`,
  `    match: ${scalar(JSON.stringify(match))}`,
  `  # ${id}`,
];

/** The spacers above which another version of the file has an entry that this one lacks. */
function takenIn(others: readonly string[], lines: readonly string[]): Set<string> {
  const own = new Set(lines.map((line) => line.trim()));
  return new Set(
    others.flatMap((text) => {
      const theirs = text.split("\n").map((line) => line.trim());
      return theirs.filter((line, at) => SPACER.test(line) && !own.has(theirs[at - 1] ?? ""));
    }),
  );
}

function insert(lines: readonly string[], entry: TeamDismissal, others: readonly string[]): string[] {
  const gaps = [...lines.keys()].filter((at) => SPACER.test(lines[at] ?? "") && SPACER.test(lines[at - 1] ?? ""));
  const taken = takenIn(others, lines);
  const free = gaps.filter((at) => !taken.has(lines[at]?.trim() ?? ""));
  const choices = free.length > 0 ? free : gaps;
  const at = choices[Number.parseInt(entry.id, 16) % choices.length] ?? lines.findLastIndex(Boolean) + 1;
  return lines.toSpliced(at, 0, ...linesOf(entry));
}

type Edit = Readonly<{
  /** Each replaces any entry with its id. */
  add?: readonly TeamDismissal[];
  remove?: readonly string[];
  /** The file as other branches have it. New entries keep clear of theirs. */
  others?: readonly string[];
}>;

/** The file's new text. Other entries and people's comments stay as they are. Throws if the file has a fault. */
export function editTeamFile(written: string, { add = [], remove = [], others = [] }: Edit): string {
  const unwanted = new Set([...remove, ...add.map(({ id }) => id)]);
  const placed = readTeamFile(written);
  const gone = placed.filter(({ entry }) => unwanted.has(entry.id));
  const wanted = [...placed.map(({ entry }) => entry).filter(({ id }) => !unwanted.has(id)), ...add];
  const textWith = (lines: readonly string[], entries: readonly TeamDismissal[]): string =>
    entries.reduce((all, entry) => insert(all, entry, others), lines).join(written.includes("\r\n") ? "\r\n" : "\n");

  const kept = withPlainLineEnds(written)
    .split("\n")
    .filter((_, at) => !gone.some(({ first, last }) => first <= at && at <= last));
  const edited = textWith(kept, add);
  const idsOf = (entries: readonly TeamDismissal[]): string[] => entries.map(({ id }) => id).sort();
  const found = quietly(() => idsOf(readTeamFile(edited).map(({ entry }) => entry)));
  // A file that is new, or that a tool has laid out in another way, cannot be edited line by line.
  return isDeepStrictEqual(found, idsOf(wanted)) ? edited : textWith(EMPTY_FILE, wanted);
}
