export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The first of the items with the highest score. */
export function maxBy<Item>(items: Iterable<Item>, score: (item: Item) => number): Item | undefined {
  let winner: Item | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const scored = score(item);
    if (scored > highest) [winner, highest] = [item, scored];
  }
  return winner;
}

export const chunks = <Item>(items: readonly Item[], size: number): Item[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));

/** The items with one in place of the first that matches, or else at the end. */
export function replacing<Item>(
  items: readonly Item[],
  matches: (item: Item) => boolean,
  item: Item,
): Item[] {
  const at = items.findIndex(matches);
  return at < 0 ? [...items, item] : items.with(at, item);
}

export const uniqueItems = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Each key with its total weight, heaviest first; equal weights keep their order. */
export function countBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
  weightOf: (item: Item) => number = () => 1,
): [key: Key, weight: number][] {
  const weights = new Map<Key, number>();
  for (const item of items) {
    const key = keyOf(item);
    weights.set(key, (weights.get(key) ?? 0) + weightOf(item));
  }
  return [...weights].sort((a, b) => b[1] - a[1]);
}

export function median(values: Iterable<number>): number {
  const sorted = Float64Array.from(values).sort();
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Orders texts by code unit, which is the same in every locale. */
export const compareTexts = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** Remembers the answer for each argument, for as long as the function that it returns is held. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** A value that is worked out when it is first asked for. */
export function lazy<Value>(compute: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= compute());
}

const collator = lazy(() => new Intl.Collator("en", { numeric: true }));

/** Orders names as people do, with 2 before 10. */
export const compareNames = (a: string, b: string): number => collator().compare(a, b);
