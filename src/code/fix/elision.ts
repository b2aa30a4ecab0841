import { distance } from "fastest-levenshtein";
import { type CodeLine, isDocument, notAmong, type Replacement, withCode, wordsOf } from "./code-lines.ts";

const DOTS = /\.{3}|…|⋯|⋮|\. \. \./;
/** Dots where code should stand. Those of a spread or a range touch a name. */
const BARE_DOTS = /(^|[\s(,[{<>])(\.{3,}|…|⋯|⋮|\. \. \.)\s*($|[)\]}>,;<])|^\W{0,4}(\.{3}|…)( |.*(\.{3}|…)\W*$)/;
/** `tuple[int, ...]`, `Field(...)`, `[...]int`, `catch (...)` and a C function's `, ...)` are code. */
const DOTS_AS_CODE = /\w\[[^\]]*\.{3}[^\]]*\]|\[\.{3}\][\w*]|\b(catch|Field|Query|Body|Path) ?\(\.{3}|\*\w+, \.{3}\)/g;
const SAYS_OMITTED =
  /\b((existing|remaining|previous|original|other|more|your) (code|logic|lines|methods|fields|cases|imports|implementation)|rest of (the )?(code|function|method|file|class|body|loop|logic|implementation)|(same|unchanged) as (before|above)|as before|(remains?|stays?) (unchanged|the same)|omitted|for brevity)\b|^\W*(unchanged|snip|etc)\W*$|省略|中略|생략/i;
const PLACEHOLDER = /\bYOUR_[A-Z]|<(your|insert)[ _-]/;

/** Whether the fix has a stand-in for code that it does not spell out. */
export function hasPlaceholder({ path, removed, added }: Replacement): boolean {
  const isNew = (test: (line: CodeLine) => boolean): boolean =>
    notAmong(added, removed).some(test) && !removed.some(test);
  const quote = removed.map(({ text }) => text).join("\n");
  return (
    isNew(({ code }) => BARE_DOTS.test(code.replace(DOTS_AS_CODE, ""))) ||
    isNew(({ comment }) => DOTS.test(comment.replace(/\S(\.{3}|…)\S/g, "")) || SAYS_OMITTED.test(comment)) ||
    // A comment in another language's notation, or a remark in brackets.
    isNew(
      ({ code }) =>
        /^(\/[/*]|#|<!--|[([<])/.test(code) && (DOTS.test(code) || isDocument(path)) && SAYS_OMITTED.test(code),
    ) ||
    isNew(({ text }) => PLACEHOLDER.test(text) || cutsShort(text, quote))
  );
}

/** As `"SELECT id, name ..."` cuts short a longer string of the quote. */
const cutsShort = (text: string, quote: string): boolean =>
  [...text.matchAll(/(.{6}\w) ?(?:\.{3}|…)[ "'`]/g)].some(([, start = ""]) =>
    quote
      .split(start)
      .slice(1)
      .some((rest) => /^[ ,]*\w/.test(rest)),
  );

/** From 0 to 1. */
export function likeness(a: string, b: string): number {
  const [left, right] = [a.trim(), b.trim()];
  const longest = Math.max(left.length, right.length, 1);
  // The distance is quadratic, and a line can be minified.
  return longest > 2000 ? Number(left === right) : 1 - distance(left, right) / longest;
}

const IS_AN_EDIT = 0.6;

/**
 * Whether quoted code just vanishes, in a way that does not look meant: a comment takes its place, in whatever
 * language, or the fix holds the line that it edits and forgets the lines before or after it.
 */
export function losesCode({ removed, added }: Replacement): boolean {
  const [before, after] = [withCode(removed), withCode(added)];
  if (before.length > 0 && after.length === 0) return true;
  const [gone, written] = [notAmong(before, after), notAmong(after, before)];
  const kept = new Set(after.flatMap(({ text }) => wordsOf(text)));
  const unedited = new Set(gone);
  for (const line of written) {
    const [nearest] = [...unedited]
      .map((old) => ({ old, like: likeness(old.text, line.text) }))
      .sort((a, b) => b.like - a.like);
    // New code may do what the missing lines did.
    if (!nearest || nearest.like < IS_AN_EDIT) return endsInComment(removed, added) && after.length < before.length;
    unedited.delete(nearest.old);
  }
  const lost = [...unedited].filter(({ code }) => wordsOf(code).some((word) => !kept.has(word)));
  if (lost.length === 0) return false;
  if (notAmong(added, removed).some(({ code }) => code === "")) return true;
  const atEdge = [before[0], before.at(-1)].some((line) => line && unedited.has(line));
  return written.length > 0 && atEdge;
}

/** A comment that explains stands above its code. One with nothing but closing brackets after it stands for code. */
function endsInComment(removed: readonly CodeLine[], added: readonly CodeLine[]): boolean {
  const last = added.findLast(({ text, code }) => /\p{L}/u.test(text) && code !== "end");
  return last?.code === "" && notAmong([last], removed).length > 0;
}
