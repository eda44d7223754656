const COUNTS_TOLD_APART = 255;

/** The codes of the texts with most rows, the earlier first among equals. */
export function commonestCodes(counts: Int32Array, most: number): number[] {
  // How many codes have each count tells the least count that is among the commonest, without sorting them all.
  const codesWithCount = codesByCount(counts);
  let [least, commoner] = [COUNTS_TOLD_APART, 0];
  while (least > 1 && commoner + codesWithCount[least] < most) commoner += codesWithCount[least--];
  const ties = least === COUNTS_TOLD_APART ? counts.length : most - commoner;
  return codesFrom(counts, least, ties)
    .sort((a, b) => counts[b] - counts[a])
    .slice(0, most);
}

/** How many texts have each number of rows. The last place holds all commoner ones too. */
export function codesByCount(counts: Int32Array): Int32Array {
  const codes = new Int32Array(COUNTS_TOLD_APART + 1);
  for (let code = 1; code < counts.length; code++) codes[Math.min(counts[code], COUNTS_TOLD_APART)]++;
  return codes;
}

/** Those with more rows than the least, and the first few with just so many. */
function codesFrom(counts: Int32Array, least: number, ties: number): number[] {
  const codes: number[] = [];
  for (let code = 1; code < counts.length; code++) {
    if (counts[code] === least) ties--;
    if (counts[code] > least || (ties >= 0 && counts[code] === least)) codes.push(code);
  }
  return codes;
}

/** The first of them. */
export function commonestCode(counts: Int32Array): number {
  let commonest = 1;
  for (let code = 2; code < counts.length; code++) if (counts[code] > counts[commonest]) commonest = code;
  return commonest;
}
