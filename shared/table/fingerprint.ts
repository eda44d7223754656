import { viewOf } from "../basics/bytes.ts";
import { Hash, mixHash } from "../basics/hash.ts";
import type { Column } from "./column.ts";
import { hashBytes } from "./dictionary-builder.ts";

/** The same for the same names and cells, however the file was saved. Codes follow the order of appearance, so they compare. */
export function fingerprintOf(columns: readonly Column[]): string {
  const hash = new Hash();
  for (const { name, texts, codes } of columns) {
    const { bytes, offsets } = texts;
    hash.addText(name).add(hashBytes(viewOf(bytes), 0, bytes.length));
    hash.add(hashWords(offsets)).add(hashWords(codes));
  }
  return hash.toString();
}

function hashWords(words: Int32Array | Uint32Array): number {
  // Two independent hashes let the processor overlap their steps.
  let [even, odd] = [words.length, words.at(-1) ?? 0];
  for (let at = 1; at < words.length; at += 2) {
    even = mixHash(even, words[at - 1]);
    odd = mixHash(odd, words[at]);
  }
  return mixHash(even, mixHash(odd, 0));
}
