import { collapseSpaces } from "../../base/text/text.ts";
import { type Meaning, overlap } from "../../finding/meaning/meaning.ts";
import type { Finding } from "../../finding/report.ts";
import { fixKey } from "./join.ts";

/** How alike in meaning two findings must be to count as one problem. */
const LIKENESS = {
  /** With no file named, the names in a text are all that says where it is, and sharing them means more. */
  unplaced: 0.19,
  /** Different problems at one place speak of the same code, so they too sound alike. */
  placed: 0.28,
};

/** Reviewers point at one problem from a few lines apart. Past that, each line asks for more likeness. */
const FREE_LINES = 3;
const LIKENESS_PER_LINE = 0.04;
const WEIGHT_OF_DISTANCE = 0.3;
/** Lets two titles that match count for more than their long descriptions, unless as vague as "Security issue". */
const SAME_TITLE = 0.08;
const MEMBERS_PER_PASS = 4;
const REPEAT_ON_ONE_LINE = 0.8;
/** One name may be all that tells two places apart. */
const REPEAT_WITHOUT_LINE = 0.99;

/** The likeness that must be left when the names in the quoted code are set aside. */
const LIKENESS_BEYOND_CODE = 0.2;
/** A pair that falls short by no more than this is worth a model's opinion. */
export const DOUBT = 0.1;

type Member = Readonly<{ finding: Finding; meaning: Meaning }>;

/** Findings taken for one problem, with what it takes to weigh them against another group in one step. */
export type Group = {
  members: Member[];
  /** The sum of the members' meanings. */
  meaning: Map<string, number>;
  /** The terms of the code that they quote. */
  code: Set<string>;
  file: string | null;
  /** With these two, the widest gap between members is known, so a chain of neighbours cannot span a file. */
  lastStart: number;
  firstEnd: number;
  isChecked: boolean;
  fixes: Set<string>;
  titles: Set<string>;
  /** The first few members from each pass: one reviewer with one lens. */
  passes: Map<string, Member[]>;
};

const makesAnEdit = ({ quote, fix }: Finding): boolean =>
  quote !== null && fix !== null && collapseSpaces(quote) !== collapseSpaces(fix);

export function groupOf(finding: Finding, meaning: Meaning, code: Meaning): Group {
  const member = { finding, meaning };
  return {
    members: [member],
    meaning: new Map(meaning),
    code: new Set(code.keys()),
    file: finding.file,
    lastStart: finding.line ?? -Infinity,
    firstEnd: finding.endLine ?? finding.line ?? Infinity,
    isChecked: finding.support === "checked",
    fixes: new Set(makesAnEdit(finding) ? [fixKey(finding)] : []),
    titles: new Set([collapseSpaces(finding.title).toLowerCase()]),
    passes: new Map(finding.sources.map(({ reviewer, lens }) => [`${reviewer}\n${lens}`, [member]])),
  };
}

export function absorb(group: Group, other: Group): void {
  for (const member of other.members) group.members.push(member);
  for (const [term, weight] of other.meaning) group.meaning.set(term, weight + (group.meaning.get(term) ?? 0));
  for (const term of other.code) group.code.add(term);
  for (const fix of other.fixes) group.fixes.add(fix);
  for (const title of other.titles) group.titles.add(title);
  for (const [pass, members] of other.passes) {
    group.passes.set(pass, [...(group.passes.get(pass) ?? []), ...members].slice(0, MEMBERS_PER_PASS));
  }
  group.file ??= other.file;
  group.lastStart = Math.max(group.lastStart, other.lastStart);
  group.firstEnd = Math.min(group.firstEnd, other.firstEnd);
  group.isChecked ||= other.isChecked;
}

const gapOf = (a: Group, b: Group): number => Math.max(a.lastStart - b.firstEnd, b.lastStart - a.firstEnd);

/** Where one mistake is made on neighbouring lines, findings on the very same line must pair up first. */
export const distanceOf = (a: Group, b: Group): number => Math.log1p(Math.max(0, gapOf(a, b))) * WEIGHT_OF_DISTANCE;

/** The likeness that their places call for. Infinite for groups that no words can join. */
export function likenessNeeded(a: Group, b: Group): number {
  if ((a.isChecked && b.isChecked) || (a.file !== null && b.file !== null && a.file !== b.file)) return Infinity;
  const gap = gapOf(a, b);
  const base = a.file === null && b.file === null && gap === -Infinity ? LIKENESS.unplaced : LIKENESS.placed;
  return base + Math.max(0, gap - FREE_LINES) * LIKENESS_PER_LINE;
}

/** By how much two groups are more alike, on average over their members, than they need to be. */
export function marginOf(a: Group, b: Group): number {
  if (a.members.length > b.members.length) return marginOf(b, a);
  const needed = likenessNeeded(a, b);
  if (needed === Infinity || isKeptApart(a, b)) return -Infinity;
  const likeness = overlap(a.meaning, b.meaning) / (a.members.length * b.members.length);
  // Whoever would make the same edit has seen the same problem, in whatever words.
  const sameFix = [...a.fixes].some((fix) => b.fixes.has(fix));
  const sameTitle = a.file !== null && [...a.titles].some((title) => b.titles.has(title));
  const margin = likeness + (sameFix ? LIKENESS.placed : 0) + (sameTitle ? SAME_TITLE : 0) - needed;
  if (margin < 0 || sameFix) return margin;
  return (!sameTitle && isAlikeOnlyByCode(a, b)) || isOneMistakeTwice(a, b) ? -DOUBT / 2 : margin;
}

const wordsOf = (text: string): string[] => text.slice(0, 1000).toLowerCase().match(/\w+/g) ?? [];

/** Whether a finding speaks of a name in its own quote that the other neither quotes nor mentions. */
function namesOwnCode(own: Finding, other: Finding): boolean {
  const told = wordsOf(own.title === other.title ? own.description : own.title);
  const known = [other.quote ?? "", other.title, other.description].flatMap(wordsOf);
  return wordsOf(own.quote ?? "").some((word) => told.includes(word) && !known.includes(word));
}

/** One mistake made on two nearby lines is told in like words, and joining the two would hide a line. */
function isOneMistakeTwice(a: Group, b: Group): boolean {
  const [first, second] = [a.members[0]?.finding, b.members[0]?.finding];
  if (!first || !second || gapOf(a, b) <= 0) return false;
  return namesOwnCode(first, second) && namesOwnCode(second, first);
}

/** Two problems on one line speak of the same names. Where little else is shared, a model must judge the pair. */
function isAlikeOnlyByCode(a: Group, b: Group): boolean {
  if (a.isChecked || b.isChecked || a.code.size + b.code.size === 0) return false;
  const isCode = (term: string): boolean => !term.startsWith("kind:") && (a.code.has(term) || b.code.has(term));
  const beyond = new Map([...a.meaning].filter(([term]) => !isCode(term)));
  return overlap(beyond, b.meaning) / (a.members.length * b.members.length) < LIKENESS_BEYOND_CODE;
}

/** Whether a pass that has a finding in each group meant them as two. */
function isKeptApart(a: Group, b: Group): boolean {
  if (a.passes.size > b.passes.size) return isKeptApart(b, a);
  return [...a.passes].some(([pass, members]) =>
    b.passes.get(pass)?.some((second) => members.some((first) => !mayRepeat(first, second, b.passes.size > 1))),
  );
}

/** A reviewer that lists two findings takes them for two, unless it is repeating itself. */
function mayRepeat(a: Member, b: Member, hasOtherPasses: boolean): boolean {
  const hasLines = a.finding.line !== null && b.finding.line !== null;
  if (hasLines && a.finding.line !== b.finding.line) return false;
  const shared = overlap(a.meaning, b.meaning);
  // Without a place, a tool often tells one problem twice. It takes another reviewer's account to tie the two.
  if (hasOtherPasses && a.finding.file === null && b.finding.file === null) return shared >= LIKENESS.unplaced;
  const cosine = shared / Math.sqrt(overlap(a.meaning, a.meaning) * overlap(b.meaning, b.meaning));
  return cosine >= (hasLines ? REPEAT_ON_ONE_LINE : REPEAT_WITHOUT_LINE);
}
