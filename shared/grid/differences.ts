const MIN_LIKENESS = 0.6;

export interface Stretch {
  text: string;
  /** Where it starts, in characters. */
  start: number;
  isDifferent: boolean;
}

/** Splits a text into stretches, marking the characters outside its longest common subsequence with another. */
export function differences(text: string, other: string): Stretch[] {
  const [characters, others] = [[...text], [...other]];
  const common = Array.from({ length: characters.length + 1 }, () => new Uint16Array(others.length + 1));
  for (let i = characters.length - 1; i >= 0; i--) {
    for (let j = others.length - 1; j >= 0; j--) {
      common[i][j] =
        characters[i] === others[j] ? common[i + 1][j + 1] + 1 : Math.max(common[i + 1][j], common[i][j + 1]);
    }
  }
  // Unrelated texts share some letters by chance. Marking those would only distract.
  if (common[0][0] < MIN_LIKENESS * Math.min(characters.length, others.length))
    return [{ text, start: 0, isDifferent: true }];
  const stretches: Stretch[] = [];
  let j = 0;
  for (const [i, character] of characters.entries()) {
    while (j < others.length && character !== others[j] && common[i][j + 1] > common[i + 1][j]) j++;
    const isDifferent = character !== others[j];
    if (!isDifferent) j++;
    const last = stretches.at(-1);
    if (last?.isDifferent === isDifferent) last.text += character;
    else stretches.push({ text: character, start: i, isDifferent });
  }
  return stretches;
}
