const SAMPLED_VALUES = 5000;

/** Remembers the answer for each code. */
export function byCode<Value>(size: number, compute: (code: number) => Value): (code: number) => Value {
  const known = new Array<Value | undefined>(size).fill(undefined);
  return (code) => (known[code] ??= compute(code));
}

/** A field's words with their inverse document frequency, so that a rare word weighs more than “Street” or “Ltd”. */
export class Lexicon {
  readonly wordsAt: (code: number) => string[];
  #weights?: { common: Map<string, number>; rare: number };

  constructor(
    /** The number of codes. */
    private readonly size: number,
    private readonly read: (code: number) => string[],
  ) {
    this.wordsAt = byCode(size, read);
  }

  readonly weightOf = (word: string): number => {
    this.#weights ??= this.#weigh();
    return this.#weights.common.get(word) ?? this.#weights.rare;
  };

  #weigh() {
    const uses = new Map<string, number>();
    const step = Math.ceil(this.size / SAMPLED_VALUES);
    for (let code = 1; code < this.size; code += step) {
      for (const word of this.read(code)) uses.set(word, (uses.get(word) ?? 0) + 1);
    }
    const sampled = Math.max(20, this.size / step);
    const weigh = (count: number) => Math.log2(1 + sampled / count);
    const common = new Map([...uses].flatMap(([word, count]) => (count > 2 ? [[word, weigh(count)]] : [])));
    return { common, rare: weigh(2) };
  }
}
