import { closest, distance } from "fastest-levenshtein";

const lettersOf = (word: string): string => [...word].sort().join("");

/** The word that was probably meant, if one is only a slip of the finger away. */
export function nearMiss(word: string, words: readonly string[]): string | undefined {
  const nearest = closest(word, words);
  // Two other letters make another word of a short one, unless they only changed places.
  const slips = word.length > 4 || lettersOf(word) === lettersOf(nearest) ? 2 : 1;
  return nearest !== word && distance(word, nearest) <= slips ? nearest : undefined;
}

/** The same for a name that may also be cut short or padded, as in `lines` for `max-diff-lines`. */
export function likelyName(written: string, names: readonly string[]): string | undefined {
  const holds = (whole: string, part: string): boolean => part.length > 3 && whole.includes(part);
  return nearMiss(written, names) ?? names.find((name) => holds(name, written) || holds(written, name));
}
