export const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

/** The first item with each key. */
export const uniqueBy = <T>(items: Iterable<T>, keyOf: (item: T) => unknown): T[] =>
  [...groupBy(items, keyOf).values()].flatMap((group) => group.slice(0, 1));

/** A `Map` or a `WeakMap`. */
type Store<Key, Value> = Pick<Map<Key, Value>, "has" | "get"> & { set(key: Key, value: Value): unknown };

/** The map's value for a key, made on first use. */
export function remember<Key, Value>(known: Store<Key, Value>, key: Key, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) remember(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** How many items pass a test, in a list where those come first. A binary search. */
export function countLeading<T>(items: readonly T[], test: (item: T) => boolean): number {
  let [passing, end] = [0, items.length];
  while (passing < end) {
    const middle = (passing + end) >> 1;
    if (test(items[middle] as T)) passing = middle + 1;
    else end = middle;
  }
  return passing;
}
