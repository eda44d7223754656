/** Mixes one 32-bit word into a running hash. */
export function mixHash(state: number, word: number): number {
  const mixed = Math.imul(state ^ word, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** A 50-bit hash, as ten letters and digits. Ids and accepted marks are stored in this form, so it never changes. */
export class Hash {
  #high = 0x243f6a88;
  #low = 0x13198a2e;

  add(word: number): this {
    this.#low = mixHash(this.#low, word);
    this.#high = mixHash(this.#high + word, this.#low);
    return this;
  }

  addText(text: string): this {
    for (let at = 0; at < text.length; at++) this.add(text.charCodeAt(at));
    return this.add(~text.length);
  }

  toString(): string {
    const half = (word: number) => (mixHash(word, 1) >>> 7).toString(36).padStart(5, "0");
    return half(this.#high) + half(this.#low);
  }
}

export function hashOf(parts: readonly (string | number | null)[]): string {
  const hash = new Hash();
  for (const part of parts) part === null ? hash.add(0x10000) : hash.addText(String(part));
  return hash.toString();
}

/** Numbers from 0 up to 1 that are the same for the same seed, on every machine. */
export function seededRandom(seed: number): () => number {
  let counter = mixHash(seed, 0x2545f491);
  return () => {
    counter = (counter + 0x6d2b79f5) | 0;
    return (mixHash(mixHash(counter, counter >>> 16), 0) >>> 0) / 2 ** 32;
  };
}
