import { posix } from "node:path";
import { groupBy, unique } from "../../../base/collections.ts";
import { SOURCE_FILE, TEST_FILE } from "../../../base/files/file-kinds.ts";
import type { LineRange } from "../../../base/text/enclosing.ts";
import { languageOf } from "../../../code/languages/languages.ts";
import { folderOf } from "../../../code/languages/paths.ts";
import type { Definition, Reference } from "../../../code/questions.ts";
import type { Session } from "../../session.ts";
import { namesUsedIn, withExtent } from "../../source/declarations.ts";
import { isTellingName } from "../../source/fields.ts";
import { linesIn, type ShownFile } from "../../source/hunks.ts";
import { type Lead, lengthOf } from "./lead.ts";

/** Lines whose names are looked up. In `nearby`, only calls are, and they count for less. */
export type LinesToResolve = Readonly<{ file: ShownFile; ranges: readonly LineRange[]; nearby?: readonly LineRange[] }>;

/** `usedOn` holds lines of the file `usedIn`. */
export type UsedDefinition = Definition & Readonly<{ usedIn: string; usedOn: readonly number[]; worth: number }>;

const MOST_NAMES_SEARCHED = 60;
/** A name with more definitions than this does not tell which is meant. */
const MOST_NAMESAKES = 2;
const WORTH: Readonly<Record<Definition["kind"], number>> = { function: 8, value: 6.5, type: 5 };
/** A longer definition is shown by its start. */
const LONGEST: Readonly<Record<Definition["kind"], number>> = { function: 90, value: 25, type: 35 };
const START_LINES = 14;
const COMMENT_LINES = 8;

const holds = (ranges: readonly LineRange[], at: number): boolean =>
  ranges.some(({ line, endLine }) => line <= at && at <= endLine);

/** The uses that the text shows, without a parser. */
const usesIn = (file: ShownFile, ranges: readonly LineRange[]): Reference[] =>
  ranges.flatMap((range) =>
    linesIn(file.newLines, range).flatMap((text, index) =>
      namesUsedIn(text).map((name) => {
        const isCall = text.includes(`${name}(`);
        return { name, file: file.path, line: Math.max(1, range.line) + index, isCall, definitions: [] };
      }),
    ),
  );

/** C and its headers count as one language. */
const familyOf = (path: string): unknown =>
  languageOf(path) ?? posix.extname(path).replace(/^\.(h|c)(pp|xx|c)?$/, ".c");

/** Of the definitions that have a name, those that a use in this file may mean: the nearest, if they are few. */
function likeliest(namesakes: readonly Definition[], from: string): Definition[] {
  const possible = namesakes.filter(
    ({ file }) => familyOf(file) === familyOf(from) && (file === from || !TEST_FILE.test(file) || TEST_FILE.test(from)),
  );
  const circles = [
    possible.filter(({ file }) => file === from),
    possible.filter(({ file }) => folderOf(file) === folderOf(from)),
    possible,
  ];
  const nearest = circles.find((circle) => circle.length > 0) ?? [];
  return nearest.length <= MOST_NAMESAKES ? nearest : [];
}

/** Whether a name that the call graph cannot resolve is worth a search. */
const isTelling = ({ name, file, isCall }: Reference): boolean =>
  !languageOf(file) || ((isCall || file.endsWith(".rb")) && isTellingName(name));

/**
 * The definitions that these lines use, best first. The call graph resolves what it can, and a search for the name
 * finds likely ones for the rest.
 */
export async function findUsedDefinitions(
  { source, request }: Pick<Session, "source" | "request">,
  readings: readonly LinesToResolve[],
): Promise<UsedDefinition[]> {
  const code = readings.filter(({ file }) => SOURCE_FILE.test(file.path));
  const isParsed = (path: string): boolean => request.config.settings.impact && languageOf(path) !== undefined;
  const passages = code
    .filter(({ file }) => isParsed(file.path))
    .map(({ file, ranges, nearby = [] }) => ({ file: file.path, ranges, nearby }));
  const written = [
    ...code.flatMap(({ file, ranges }) => usesIn(file, ranges)).sort((a, b) => Number(b.isCall) - Number(a.isCall)),
    ...code.flatMap(({ file, nearby = [] }) => usesIn(file, nearby)),
  ].filter(isTelling);
  // The search does not wait to hear which names the call graph resolves: git runs while that thread parses.
  const [resolved, namesakes] = await Promise.all([
    source.references(passages),
    source.declarations(
      unique(written.map(({ name }) => name)).slice(0, MOST_NAMES_SEARCHED),
      code.map(({ file }) => file.path),
    ),
  ]);
  const named = groupBy(namesakes, ({ name }) => name);
  const rangesIn = new Map(code.map(({ file, ranges }) => [file.path, ranges]));
  const uses = [...resolved, ...written.filter(({ file }) => !isParsed(file))].flatMap((use) => {
    const isGuess = use.definitions.length === 0;
    const isNearby = !holds(rangesIn.get(use.file) ?? [], use.line);
    const guesses = isGuess && isTelling(use) ? likeliest(named.get(use.name) ?? [], use.file) : [];
    const weight = (isNearby ? 0.45 : 1) * (isGuess ? 0.8 : 1);
    return [...use.definitions, ...guesses].map((definition) => ({ definition, use, weight }));
  });
  const groups = groupBy(uses, ({ definition, use }) => [use.file, definition.file, definition.line].join("\0"));
  return [...groups.values()]
    .map((group): UsedDefinition => {
      const { definition, use, weight } = group.reduce((best, next) => (next.weight > best.weight ? next : best));
      const size = Math.min(lengthOf(definition), LONGEST[definition.kind]);
      const worth = weight * WORTH[definition.kind] + Math.min(group.length, 4) / 10 - size / 45;
      return { ...definition, usedIn: use.file, usedOn: group.map(({ use }) => use.line), worth };
    })
    .sort((a, b) => b.worth - a.worth);
}

/** With the comment and the decorators above it. */
function withComment(lines: readonly string[], range: LineRange): LineRange {
  let { line } = range;
  while (range.line - line < COMMENT_LINES && /^\s*(\/\/|\/?\*|#(?!include)|@|--)/.test(lines[line - 2] ?? "")) line--;
  return { line, endLine: range.endLine };
}

export function definitionLead(
  found: Definition & Pick<UsedDefinition, "worth">,
  file: ShownFile,
  concerns: Lead["concerns"],
): Lead {
  const definition = withExtent(found, file.newLines);
  const { name, kind, line, endLine, worth, isGuess } = definition;
  const brief = [{ line, endLine: Math.min(endLine, line + START_LINES) }];
  const ranges = lengthOf(definition) > LONGEST[kind] ? brief : [withComment(file.newLines, definition)];
  return {
    kind: "definition",
    file,
    ranges,
    brief,
    note: `${isGuess ? "may define" : "defines"} ${name}`,
    worth,
    concerns,
  };
}
