const LEAST_LIKENESS = 0.6;

export interface Stretch {
  text: string;
  /** Where it starts, in characters. */
  start: number;
  isDifferent: boolean;
}

/** A text in stretches, marking the characters that are not in its longest common subsequence with another. */
export function differences(text: string, other: string): Stretch[] {
  const [own, others] = [[...text], [...other]];
  const common = Array.from({ length: own.length + 1 }, () => new Uint16Array(others.length + 1));
  for (let i = own.length - 1; i >= 0; i--) {
    for (let j = others.length - 1; j >= 0; j--) {
      common[i][j] =
        own[i] === others[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  // Letters that unrelated texts share by chance would only be noise.
  if (common[0][0] < LEAST_LIKENESS * Math.min(own.length, others.length))
    return [{ text, start: 0, isDifferent: true }];
  const stretches: Stretch[] = [];
  let j = 0;
  for (const [i, character] of own.entries()) {
    while (j < others.length && character !== others[j] && common[i][j + 1] > common[i + 1][j]) j++;
    const isDifferent = character !== others[j];
    if (!isDifferent) j++;
    const last = stretches.at(-1);
    if (last?.isDifferent === isDifferent) last.text += character;
    else stretches.push({ text: character, start: i, isDifferent });
  }
  return stretches;
}
