let rows = [new Int32Array(0), new Int32Array(0), new Int32Array(0)];

/**
 * The optimal string alignment distance (restricted Damerau–Levenshtein), computed in a band. Past `limit` it
 * stops and gives `limit + 1`. With a `swap` of 2 it is the Levenshtein distance.
 */
export function editDistance(a: string, b: string, limit = Math.max(a.length, b.length), swap = 1): number {
  if (Math.abs(a.length - b.length) > limit) return limit + 1;
  // What both begin or end with costs nothing.
  const shorter = Math.min(a.length, b.length);
  let start = 0;
  while (start < shorter && a.charCodeAt(start) === b.charCodeAt(start)) start++;
  let end = 0;
  while (start + end < shorter && a.charCodeAt(a.length - 1 - end) === b.charCodeAt(b.length - 1 - end))
    end++;
  if (start + end === shorter) return Math.abs(a.length - b.length);
  // What is left differs at both its ends, so one edit mends it only if it is a letter or two.
  if (limit <= 1 && Math.max(a.length, b.length) - start - end > 2) return limit + 1;
  return inBand(a.slice(start, a.length - end), b.slice(start, b.length - end), limit, swap);
}

function inBand(a: string, b: string, limit: number, swap: number): number {
  if (rows[0].length < b.length + 2) rows = rows.map(() => new Int32Array(2 * b.length + 2));
  let older = rows[0];
  let above = rows[1];
  let row = rows[2];
  for (let j = 0; j <= b.length; j++) above[j] = j;

  for (let i = 1; i <= a.length; i++) {
    // Cells further than `limit` from the diagonal cannot lead to a result within it.
    const from = Math.max(1, i - limit);
    const to = Math.min(b.length, i + limit);
    const letter = a.charCodeAt(i - 1);
    row[from - 1] = from === 1 ? i : limit + 1;
    row[to + 1] = limit + 1;
    let least = row[from - 1];
    for (let j = from; j <= to; j++) {
      const other = b.charCodeAt(j - 1);
      let cost = Math.min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (letter === other ? 0 : 1));
      if (i > 1 && j > 1 && letter === b.charCodeAt(j - 2) && other === a.charCodeAt(i - 2)) {
        cost = Math.min(cost, older[j - 2] + swap);
      }
      row[j] = cost;
      if (cost < least) least = cost;
    }
    if (least > limit) return limit + 1;
    const spare = older;
    older = above;
    above = row;
    row = spare;
  }
  return Math.min(above[b.length], limit + 1);
}

/** The choice that a mistyped word was most likely meant to be. */
export function closest(word: string, choices: Iterable<string>): string | undefined {
  let [nearest, limit]: [string | undefined, number] = [undefined, Math.min(3, Math.ceil(word.length / 3))];
  for (const choice of choices) {
    const distance = editDistance(word.toLowerCase(), choice.toLowerCase(), limit);
    if (distance <= limit) [nearest, limit] = [choice, distance - 1];
  }
  return nearest;
}
