import { PROSE_FILE, SOURCE_FILE } from "../../../base/files/file-kinds.ts";
import { depthOf, functionsAround, type LineRange, widened } from "../../../base/text/enclosing.ts";
import type { FileDiff } from "../../../git/change/file-diff.ts";
import { importsIn } from "../../source/declarations.ts";
import { linesIn, newRangeOf, removedBy } from "../../source/hunks.ts";
import { isNotebook } from "../../source/omit-data.ts";
import { type Lead, lengthOf, touches } from "./lead.ts";

const SMALL_FILE = 200;
const MEDIUM_FILE = 400;
const LINES_IN_LONG_FUNCTION = 45;
const NEIGHBOURING_LINES = 40;
const LONG_IMPORTS = 40;

function importLeads(file: FileDiff): Lead[] {
  const imports = importsIn(file.newLines);
  const [first, last] = [imports[0], imports.at(-1)];
  if (!first || !last) return [];
  const wordsIn = (range: LineRange): string[] =>
    linesIn(file.newLines, range)
      .join("\n")
      .match(/\w{3,}/g) ?? [];
  const changed = new Set(file.edits.map(newRangeOf).flatMap(wordsIn));
  const used = imports.filter((range) =>
    wordsIn(range).some((word) => changed.has(word) && !/^(import|from|type|const)$/.test(word)),
  );
  const block = { line: first.line, endLine: last.endLine };
  const isLong = lengthOf(block) > LONG_IMPORTS;
  const lead = { file, concerns: () => true };
  return [
    { ...lead, kind: "surroundings", ranges: used, worth: 9 },
    {
      ...lead,
      kind: "imports",
      ranges: isLong ? imports : [block],
      note: "all imports shown",
      worth: isLong ? 3.5 : 8,
    },
  ];
}

/** The rest of a changed file: the whole of each changed function, the imports, and all of it if it is small. */
export function surroundingsOf(file: FileDiff): Lead[] {
  const { path, newLines, edits } = file;
  if (!file.before || edits.length === 0 || PROSE_FILE.test(path) || isNotebook(path)) return [];
  const lead = { kind: "surroundings", file } as const;
  const whole = { ...lead, ranges: [{ line: 1, endLine: newLines.length }], concerns: () => true };
  if (!SOURCE_FILE.test(path)) return newLines.length <= SMALL_FILE ? [{ ...whole, worth: 3 }] : [];

  const nearEdits = edits.flatMap((edit): Lead[] => {
    const range = newRangeOf(edit);
    const indent = depthOf([...linesIn(newLines, range), ...removedBy(file, edit)]);
    const concerns: Lead["concerns"] = (other) => touches(other, widened(range, 1));
    const functions = functionsAround(newLines, range, indent).map((around, depth): Lead => {
      const near = widened(range, LINES_IN_LONG_FUNCTION);
      const brief = [{ line: Math.max(around.line, near.line), endLine: Math.min(around.endLine, near.endLine) }];
      const ranges = lengthOf(around) > MEDIUM_FILE ? brief : [around];
      return { ...lead, ranges, brief, concerns, worth: depth === 0 ? 8.5 : 4.5 };
    });
    return [...functions, { ...lead, ranges: [widened(range, NEIGHBOURING_LINES)], concerns, worth: 2.5 }];
  });
  const rest = newLines.length <= MEDIUM_FILE ? [{ ...whole, worth: newLines.length <= SMALL_FILE ? 7.5 : 3 }] : [];
  return [...importLeads(file), ...nearEdits, ...rest];
}
