// Lists of rows or codes, as typed arrays.

/** The whole numbers below `length` that pass the test, in order. */
export function indices(length: number, passes?: (index: number) => boolean): Int32Array {
  if (!passes) return upTo(length);
  let found = new Int32Array(Math.min(length, 64));
  let size = 0;
  for (let index = 0; index < length; index++) {
    if (!passes(index)) continue;
    if (size === found.length) found = resized(found, Math.min(length, size * 4));
    found[size++] = index;
  }
  return found.subarray(0, size);
}

function upTo(length: number): Int32Array {
  const all = new Int32Array(length);
  for (let index = 0; index < length; index++) all[index] = index;
  return all;
}

/** The same as the typed array's own `filter`, and several times quicker. */
export function filter(items: Int32Array, passes: (item: number) => boolean): Int32Array {
  const found = new Int32Array(items.length);
  let size = 0;
  for (let at = 0; at < items.length; at++) if (passes(items[at])) found[size++] = items[at];
  return size > items.length / 2 ? found.subarray(0, size) : found.slice(0, size);
}

/** At most so many of the items, evenly spaced from the first. */
export function evenSample(items: Int32Array, most: number): Int32Array {
  const step = Math.max(1, Math.ceil(items.length / most));
  return upTo(Math.ceil(items.length / step)).map((at) => items[at * step]);
}

/** The items of one ascending list that another lacks. */
export function difference(items: Int32Array, unwanted: Int32Array): Int32Array {
  if (unwanted.length === 0) return items;
  const rest = new Int32Array(items.length);
  let size = 0;
  for (let at = 0, next = 0; at < items.length; at++) {
    while (next < unwanted.length - 1 && unwanted[next] < items[at]) next++;
    if (unwanted[next] !== items[at]) rest[size++] = items[at];
  }
  return rest.subarray(0, size);
}

/** The items of two ascending lists, ascending and each once. */
export function union(first: Int32Array, second: ArrayLike<number>): Int32Array {
  const all = new Int32Array(first.length + second.length);
  let size = 0;
  for (let a = 0, b = 0; a < first.length || b < second.length; size++) {
    const isFirstNext = b === second.length || (a < first.length && first[a] <= second[b]);
    all[size] = isFirstNext ? first[a++] : second[b];
    if (b < second.length && second[b] === all[size]) b++;
  }
  return all.subarray(0, size);
}

/** The items that an ascending list has too. */
export const intersect = (items: Int32Array, ascending: Int32Array): Int32Array =>
  filter(items, (item) => ascending[lowerBound(ascending, item)] === item);

export function resized<Numbers extends Int32Array | Uint32Array | Uint8Array | Float64Array>(
  array: Numbers,
  length: number,
): Numbers {
  const copy = new (array.constructor as new (length: number) => Numbers)(length);
  copy.set(array.subarray(0, length));
  return copy;
}

/** The position in a sorted array of the first value that is not below this one. */
export function lowerBound(sorted: ArrayLike<number>, value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}
