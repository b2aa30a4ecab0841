import { closest, distance } from "fastest-levenshtein";

/** The word that was probably meant, if one is only a slip of the finger away. */
export function nearMiss(word: string, words: readonly string[]): string | undefined {
  const nearest = closest(word, words);
  return nearest !== word && distance(word, nearest) <= 2 ? nearest : undefined;
}
