const COUNTS_TOLD_APART = 255;

/** The codes of the texts with most rows, the earlier first among equals. */
export function commonestCodes(counts: Int32Array, most: number): number[] {
  // How many codes have each count tells the least count that is among the commonest, without sorting them all.
  const codesWithCount = new Int32Array(COUNTS_TOLD_APART + 1);
  for (let code = 1; code < counts.length; code++)
    codesWithCount[Math.min(counts[code], COUNTS_TOLD_APART)]++;
  let [least, commoner] = [COUNTS_TOLD_APART, 0];
  while (least > 1 && commoner + codesWithCount[least] < most) commoner += codesWithCount[least--];
  let ties = least === COUNTS_TOLD_APART ? Infinity : most - commoner;
  const top: number[] = [];
  for (let code = 1; code < counts.length; code++)
    if (counts[code] > least || (counts[code] === least && ties-- > 0)) top.push(code);
  return top.sort((a, b) => counts[b] - counts[a]).slice(0, most);
}
