import { type CodeLine, indentOf, notAmong, type Replacement, withCode, wordsOf } from "./code-lines.ts";

const GUARD = /^(if|unless|guard|assert|defer)\b|^(return|raise|next)\b.* (if|unless) /;
const EXIT = /\b(return|throw|raise|yield|continue|break|next|panic|exit)\b/;
/** `a = `, `a.b += `, `a, b := ` or `List<T> a = `. */
const ASSIGNMENT = /^(?:[\w<>[\]?*&]+ )*?[*&]?([\w$@.]+)(?:, \w+)*(?:: [^=]+)? [-+:]?= /;

const holds = (lines: readonly CodeLine[], pattern: RegExp): boolean => lines.some(({ code }) => pattern.test(code));

/** One check that leaves early or cleans up later, with no work inside it or after it. */
function isOnlyGuard(lines: readonly CodeLine[]): boolean {
  const [first, ...rest] = lines.filter(({ code }) => /\p{L}/u.test(code) && code !== "end");
  if (!first || !GUARD.test(first.code)) return false;
  const last = rest.at(-1) ?? first;
  return (
    rest.every(({ text }) => indentOf(text) > indentOf(first.text)) &&
    (EXIT.test(last.code) || /^(assert|defer)\b/.test(last.code))
  );
}

/**
 * Whether the fix was meant to stand beside the quoted statement, or for a part of it. In its place it parses, but
 * the statement's work, its result or its `return` is gone.
 */
export function isFragment({ removed, added }: Replacement): boolean {
  const [before, after] = [withCode(removed), withCode(added)];
  const [first] = before;
  if (!first || notAmong(after, before).length === 0) return false;
  const kept = new Set(after.flatMap(({ code }) => wordsOf(code)));
  const losesWord = (text: string): boolean => wordsOf(text).some((word) => word !== "_" && !kept.has(word));
  if (isOnlyGuard(after)) return !holds(before, GUARD) && before.some(({ code }) => losesWord(code));
  if (before.length > 1 || holds(after, EXIT)) return false;
  const target = ASSIGNMENT.exec(first.code)?.[1];
  if (target && wordsOf(target).every(losesWord)) return !holds(after, ASSIGNMENT) && !holds(after, /^set|\.set/);
  return /^return\b./.test(first.code) || (/^if\b/.test(first.code) && !holds(after, /\b(if|while)\b|[(=]/));
}
