import { foldCase } from "../parse/words.ts";

export interface Searchable {
  title: string;
  /** What the trade also calls it. */
  synonyms?: readonly string[];
}

const folded = (text: string) => foldCase(text.normalize("NFD").replace(/\p{M}/gu, ""));

/** What has every word of a search: first by a whole name, then by a name's start, then by any part, each in its order. */
export function searchAmong<Entry extends Searchable>(entries: readonly Entry[], search: string): Entry[] {
  const words = folded(search).split(/\s+/).filter(Boolean);
  const sought = words.join(" ");
  const ways = [
    (names: string[]) => names.includes(sought),
    (names: string[]) => names.some((name) => name.startsWith(sought)),
    (names: string[]) => words.every((word) => names.some((name) => name.includes(word))),
  ];
  const named = entries.map((entry) => ({
    entry,
    names: [entry.title, ...(entry.synonyms ?? [])].map(folded),
  }));
  return [
    ...new Set(ways.flatMap((way) => named.filter(({ names }) => way(names)).map(({ entry }) => entry))),
  ];
}
