import { groupBy, remember } from "../../base/collections.ts";
import { contextOf, depthOf, ownersOf } from "../../base/text/enclosing.ts";
import { collapseSpaces } from "../../base/text/text.ts";
import type { Finding } from "../report.ts";
import { digest } from "./digest.ts";

/** Finds a finding's code again in a later version. It holds hashes, as the code may be long or hold a secret. */
export type CodeMark = Readonly<{
  /** The first of its lines and all of them, with `lead` lines before them. */
  first: string;
  all: string;
  count: number;
  lead: number;
  /** The text of the function around them, or null if there is none. A fix often adds a guard and leaves the lines alone. */
  scope: string | null;
  /** Marks of format 1 may lack it. */
  position?: Position | undefined;
  /** For broken callers: a hash for the finding's own line and for each of its other places. */
  places?: readonly string[] | undefined;
}>;

/** What tells these lines from the same text elsewhere in the file. */
type Surroundings = Readonly<{
  /** The names of the functions and classes around them. */
  owner: string;
  /** The innermost of those names, and that function's text without it. */
  name: string;
  body: string;
  /** The nearest lines of code. */
  above: string;
  below: string;
}>;

/** Each rank is an index and a count: among the copies with the same owner, and among those with the same neighbours too. */
type Position = Surroundings & Readonly<{ copies: number; inOwner: Rank; inNeighbours: Rank }>;
type Rank = readonly [index: number, count: number];

/** `isUnchanged`: the function around the lines is the same too. Without `isSure`, these may be other code with the same text. */
export type Sighting = Readonly<{ line: number; isUnchanged: boolean; isSure: boolean }>;

export type MarkedFile = Readonly<{
  mark: (finding: Pick<Finding, "line" | "endLine" | "deleted">) => CodeMark;
  /** In doubt it gives the copy that is nearest to the line `near`. */
  find: (mark: CodeMark, near: number) => Sighting | undefined;
  /** The lines on which this text starts. */
  copiesOf: (text: readonly string[]) => number[];
}>;

const NOT_CODE = /^(\/\/|\/\*|\*( |\/|$)|#( |$)|-- |$)/;
const MODIFIERS =
  /\b(export|default|async|function|def|fn|func|fun|const|let|var|pub|public|private|protected|internal|static|final|override)\b/g;

const DECLARED = /^(?:[\w()]+ )*?(?:class|def|fn|func?|function\*?) (?:\([^)]*\) )?([\w$.]+)(?=$|[\s(<[:{])/;
/** Go names a method's type in its header, where other languages put a class around it. */
const RECEIVER = /^func \((?:\w+ )?\*?(\w+)/;

const digestOf = (lines: readonly string[]): string => digest(lines.map(collapseSpaces));
const isCode = (text: string): boolean => !NOT_CODE.test(text.trim());

/** A header less its parameters and modifiers, which an edit may change while the function stays the same one. */
const nameIn = (header: string): string =>
  DECLARED.exec(header.slice(0, 300).trim())?.[1] ??
  header
    .slice(0, 300)
    .replace(/\([^()"'`]*(\)[^("'`]*$|\)|$)|\s+(\/\/|#).*$/g, "")
    .replace(MODIFIERS, "")
    .replace(/[\s:={>]/g, "");

function scopeLines(lines: readonly string[], start: number, count: number): string[] {
  const range = { line: start + 1, endLine: start + count };
  const [, ...around] = contextOf(lines, range, depthOf(lines.slice(start, start + count)));
  return around.flatMap(({ line, endLine }) => lines.slice(Math.max(0, line - 1), endLine));
}

/** A hash of the function around some lines, less its comments. `start` counts from 0. */
export function scopeOf(lines: readonly string[], start: number, count: number): string | null {
  const scope = scopeLines(lines, start, count);
  return scope.length > 0 ? digestOf(scope.filter(isCode)) : null;
}

function surroundingsOf(lines: readonly string[], start: number, count: number): Surroundings {
  const names = ownersOf(lines, start + 1).flatMap((header) => [
    nameIn(header),
    ...(RECEIVER.exec(header)?.slice(1) ?? []),
  ]);
  const [name = ""] = names;
  // A function with a new name is the same code. A handler under another route has other callers.
  const mayBeRenamed = !/["'`]/.test(name);
  const body = scopeLines(lines, start, count).filter(isCode);
  const neighbour = (from: number, step: number): string => {
    let at = from;
    while (lines[at] !== undefined && !isCode(lines[at] ?? "")) at += step;
    return digestOf(lines.slice(Math.max(0, at), at + 1));
  };
  return {
    owner: digest(names),
    name: digest(name),
    body: digestOf(body.map((text) => (mayBeRenamed && nameIn(text) === name ? text.replace(name, "") : text))),
    above: neighbour(start - 1, -1),
    below: neighbour(start + count, 1),
  };
}

type Copy = Surroundings & Readonly<{ start: number }>;

const hasNeighbours = (copy: Surroundings, { above, below }: Surroundings): boolean =>
  copy.above === above && copy.below === below;

/** The copy that is surely the marked one, among those of its own function. */
function findInOwner(copies: readonly Copy[], position: Position, isInFunction: boolean): Copy | undefined {
  const own = copies.filter(({ owner }) => owner === position.owner);
  const at = (some: readonly Copy[], [index, count]: Rank): Copy | undefined =>
    some.length === count ? some[index] : undefined;
  const only = (side: "above" | "below"): Copy | undefined =>
    at(
      own.filter((copy) => copy[side] === position[side]),
      [0, 1],
    );
  const exact = at(
    own.filter((copy) => hasNeighbours(copy, position)),
    position.inNeighbours,
  );
  const [, twins] = position.inOwner;
  // With a copy fewer, the one that was meant may be the one that went.
  if (exact || own.length < twins) return exact;
  if (own.length > twins) return only("above") ?? only("below");
  const ranked = at(own, position.inOwner);
  // Outside any function, only a neighbour shows that the line was not written anew for another purpose.
  return (twins === 1 && isInFunction) || ranked?.above === position.above || ranked?.below === position.below
    ? ranked
    : undefined;
}

export function markFile(lines: readonly string[]): MarkedFile {
  // One past the end, for a deletion that left nothing behind.
  const digests = [...lines.map((line) => digestOf([line])), digestOf([])];
  const startsByFirst = groupBy(digests.keys(), (start) => digests[start]);
  const startsOf = ({ first, all, count }: Pick<CodeMark, "first" | "all" | "count">): number[] =>
    startsByFirst.get(first)?.filter((start) => digestOf(lines.slice(start, start + count)) === all) ?? [];
  const textOf = (text: readonly string[], count = text.length): Pick<CodeMark, "first" | "all" | "count"> => ({
    first: digestOf(text.slice(0, 1)),
    all: digestOf(text),
    count,
  });
  const known = new Map<string, Copy[]>();
  const copiesOf = (text: Pick<CodeMark, "first" | "all" | "count">): Copy[] =>
    remember(known, text.all, () =>
      startsOf(text).map((start) => ({ start, ...surroundingsOf(lines, start, text.count) })),
    );

  const mark: MarkedFile["mark"] = (finding) => {
    const line = finding.line ?? 1;
    // Deleted code is marked by the lines on both sides of the gap, which putting it back would part.
    const lead = finding.deleted && line > 1 ? 1 : 0;
    const start = line - 1 - lead;
    const count = lead + (finding.deleted ? 1 : Math.max(1, (finding.endLine ?? line) - line + 1));
    const text = textOf(lines.slice(start, start + count), count);
    const here = surroundingsOf(lines, start, count);
    const copies = copiesOf(text);
    const own = copies.filter(({ owner }) => owner === here.owner);
    const rankIn = (some: readonly Copy[]): Rank => [some.findIndex((copy) => copy.start === start), some.length];
    const inNeighbours = rankIn(own.filter((copy) => hasNeighbours(copy, here)));
    const position = { ...here, copies: copies.length, inOwner: rankIn(own), inNeighbours };
    return { ...text, lead, scope: scopeOf(lines, start, count), position };
  };

  /** The one copy whose function has the marked text, but maybe for its name or the class around it. */
  function findRenamed(copies: readonly Copy[], { scope, position }: CodeMark): Copy | undefined {
    if (!position || scope === null || copies.length !== position.copies) return undefined;
    const [copy, another] = copies.filter(({ body }) => body === position.body);
    const isNameGone = (): boolean => !lines.some((text) => digest(nameIn(text)) === position.name);
    return copy && !another && (copy.name === position.name || isNameGone()) ? copy : undefined;
  }

  const find: MarkedFile["find"] = (mark, near) => {
    const { count, lead, scope, position } = mark;
    const distance = ({ start }: Copy): number => Math.abs(start + 1 + lead - near);
    const copies = copiesOf(mark);
    const unchanged = copies.filter(({ start }) => scopeOf(lines, start, count) === scope);
    const likely = (unchanged.length > 0 ? unchanged : copies).toSorted((a, b) => distance(a) - distance(b));
    const [nearest] = likely;
    if (!nearest) return undefined;
    const sure = position
      ? (findInOwner(copies, position, scope !== null) ?? findRenamed(copies, mark))
      : likely.find((copy) => likely.length === 1 || (distance(copy) === 0 && unchanged.includes(copy)));
    const copy = sure ?? nearest;
    return { line: copy.start + 1 + lead, isUnchanged: unchanged.includes(copy), isSure: sure !== undefined };
  };

  return { mark, find, copiesOf: (text) => startsOf(textOf(text)).map((start) => start + 1) };
}
