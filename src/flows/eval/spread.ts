/** At most `count` of the items, and not the first few: sets tend to be ordered by language, project or date. */
export function spread<T>(items: readonly T[], count: number): readonly T[] {
  const picked = Math.min(count, items.length);
  return Array.from({ length: picked }, (_, at) => items[Math.floor((at * items.length) / picked)] as T);
}
