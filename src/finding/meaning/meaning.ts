import { collapseSpaces } from "../../base/text/text.ts";
import type { Claim } from "../report.ts";
import { inCommonTerms, isFunctionWord, isOtherLanguage, piecesOf } from "./other-languages.ts";
import { joinPhrases, type Term, termsOf } from "./vocabulary.ts";

export type Account = Pick<Claim, "title" | "description"> & Partial<Pick<Claim, "impact">>;

/** Weights by term. They depend on no other finding, so a pair is judged alike in any company. */
export type Meaning = ReadonlyMap<string, number>;

/** Names from the code tell where a problem is, which different problems share, more than what it is. */
const CODE_WEIGHT = 0.6;
/** Reviewers state the problem first and the advice last: this many words in, a word counts half. */
const HALF_WEIGHT_AT = 60;
const BODY_WEIGHT = 0.6;
/** Different problems often end the same way: in a crash, or a wrong result. */
const IMPACT_WEIGHT = 0.25;
/** A longer word is a compound, and weighs more than one. */
const PIECES_IN_A_WORD = 4;
const USUAL_TERMS = 24;
const MAX_CHARACTERS = 2_000;

const FENCED_CODE = /```[\s\S]*?(?:```|$)/g;
const TOKEN = /`[^`\n]+`|[\p{L}\p{M}\d_]+(?:\.[\p{L}_][\p{L}\d_]*)*\(?/gu;
const NAME = /[\p{L}\p{M}\d_]+/gu;
/** The parts of `parseHTTPHeader_v2`. Scripts without letter case may lack spaces too, and go by pairs of letters. */
const PART = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\d+|[\p{Lo}\p{M}](?=([\p{Lo}\p{M}]))/gu;

/**
 * Returns a function from a finding to its meaning. It remembers tokens, because findings share most of them.
 * A title or a quote alone may not show its language, so it can be read in that of a `whole` account.
 */
export function createReader(): (account: Account, whole?: Account) => Meaning {
  const known = { english: new Map<string, Term[]>(), other: new Map<string, Term[]>() };
  function read(text: string, isOther: boolean): Term[][] {
    const prose = joinPhrases(text.replace(FENCED_CODE, " ").slice(0, MAX_CHARACTERS));
    const memory = isOther ? known.other : known.english;
    return ((isOther ? inCommonTerms(prose) : prose).match(TOKEN) ?? []).map((token) => {
      const terms = memory.get(token) ?? (isOther ? readOtherToken(token) : readToken(token));
      memory.set(token, terms);
      return terms;
    });
  }

  return (account, whole = account) => {
    const { title, description, impact } = account;
    const isOther = isOtherLanguage(`${whole.title} ${whole.description}`.slice(0, MAX_CHARACTERS));
    const tokens = [
      ...read(title, isOther).map((terms) => ({ terms, share: 1 })),
      ...read(description, isOther).map((terms) => ({ terms, share: BODY_WEIGHT })),
      ...read(impact ?? "", isOther).map((terms) => ({ terms, share: IMPACT_WEIGHT })),
    ];
    const weights = new Map<string, number>();
    for (const [position, { terms, share }] of tokens.entries()) {
      const stress = share / (1 + position / HALF_WEIGHT_AT);
      // A term counts once: repeating a name does not make it the point.
      for (const { term, weight } of terms) weights.set(term, Math.max(stress * weight, weights.get(term) ?? 0));
    }
    if (weights.size === 0) weights.set(collapseSpaces(title).toLowerCase(), 1);
    const length = lengthOf([...weights.values()]);
    for (const [term, weight] of weights) weights.set(term, weight / length);
    return weights;
  };
}

/**
 * More than a vector's plain length at both extremes, where likeness comes cheap: two terse titles share much with a
 * single word, and two long texts about the same code share many words whatever their point.
 */
function lengthOf(weights: readonly number[]): number {
  const wordiness = Math.min(2, Math.max(1, weights.length / USUAL_TERMS));
  return Math.hypot(1, ...weights) * wordiness ** 0.2;
}

/** A name of several parts counts as a whole too, so that `user_id` is closer to `userId` than to `userName`. */
function readToken(token: string): Term[] {
  if (/\p{Lo}/u.test(token)) return partsOf(token).flatMap(termsOf);
  const names = (token.match(NAME) ?? []).map(partsOf);
  const words = names.flat();
  if (words.length === 1 && !/^`|\($/.test(token)) return words.flatMap(termsOf);
  const wholes = names
    .filter((parts) => parts.length > 1)
    .map((parts) => ({ term: `name:${parts.join("")}`, weight: 1 }));
  return [...words.flatMap(termsOf), ...wholes].map(({ term, weight }) => ({ term, weight: weight * CODE_WEIGHT }));
}

/** A word counts by its pieces, which together weigh as one. Names from the code and kinds of defect count as in English. */
function readOtherToken(token: string): Term[] {
  const word = token.toLowerCase();
  if (isFunctionWord(word)) return [];
  if (/^[\p{Script=Katakana}ー]+$|^\p{Script=Han}$/u.test(token))
    return [{ term: token.replace(/ー$/, ""), weight: 1 }];
  const terms = readToken(token);
  if (!/^\p{Lu}?\p{Ll}+$/u.test(token) || terms.every(({ term }) => term.startsWith("kind:"))) return terms;
  const pieces = piecesOf(word);
  return pieces.map((term) => ({ term, weight: Math.min(pieces.length, PIECES_IN_A_WORD) ** -0.5 }));
}

const partsOf = (name: string): string[] =>
  [...name.matchAll(PART)].map(([part, next = ""]) => `${part}${next}`.toLowerCase());

/** For two meanings, a damped cosine: 0 with no term in common, and from 0.5 to 0.9 when they are the same. */
export function overlap(a: Meaning, b: Meaning): number {
  if (a.size > b.size) return overlap(b, a);
  let total = 0;
  for (const [term, weight] of a) total += weight * (b.get(term) ?? 0);
  return total;
}
