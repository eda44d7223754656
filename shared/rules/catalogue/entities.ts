import Big from "big.js";
import * as z from "zod";
import type { Progress } from "../../basics/progress.ts";
import { DisjointSets } from "../../basics/sets.ts";
import { SpellingIndex } from "../../parse/spelling-index.ts";
import { recode } from "../../table/column.ts";
import { NULL } from "../../table/string-dictionary.ts";
import { byValue, countsIn } from "../compare.ts";
import { defineRule, pair } from "../definition.ts";

const NAMES_PER_SLICE = 2048;

const Linking = z.strictObject({
  similarity: z.number().min(0).max(100).default(80).describe("Least similarity of two names, in percent"),
  substrings: z.boolean().default(false).describe("Also link a name that holds another"),
});

export const entityResolution = defineRule({
  type: "entityResolution",
  title: "Similar names have one id",
  synonyms: ["entity resolution", "master data"],
  about: "All rows whose names are linked by their spelling have the same id.",
  dimension: "uniqueness",
  weight: 3,
  columns: pair(["text", "any"], ["Name", "Id"]),
  params: Linking,
  sentence: ([name, id]) => `rows with a similar ${name} must have the same ${id}`,
  async rows({ columns: [name, id], rows, scope }, linking) {
    const names = recode(
      name,
      (text) =>
        text
          .normalize()
          .toLowerCase()
          .replace(/[^\p{L}\p{N}]/gu, "") || null,
    );
    const isUsed = countsIn(names, rows);
    const texts = names.texts.all().map((text, code) => (isUsed[code] ? text : ""));
    const entities = await link(texts, linking, scope.progress);
    const entityOf = (row: number) => entities.setOf(names.codes[row]);

    const ids = byValue(id).codes;
    const firstIds = new Int32Array(texts.length);
    const isSplit = new Uint8Array(texts.length);
    for (const row of rows) {
      firstIds[entityOf(row)] ||= ids[row];
      if (firstIds[entityOf(row)] !== ids[row]) isSplit[entityOf(row)] = 1;
    }
    return { passes: (row) => names.codes[row] === NULL || !isSplit[entityOf(row)], groupOf: entityOf };
  },
});

/** Empty names are left alone. */
async function link(
  names: readonly string[],
  { similarity, substrings }: z.infer<typeof Linking>,
  progress: Progress,
) {
  const entities = new DisjointSets(names.length);
  const edits: number[] = [];
  const editsFor = (length: number) =>
    (edits[length] ??= Big(100).minus(similarity).times(length).div(100).round(0, Big.roundDown).toNumber());
  const index = new SpellingIndex(names, editsFor);
  const codes = new Map(names.map((name, code) => [name, code]));
  const lengths = substrings ? [...new Set(names.map(({ length }) => length))].filter(Boolean) : [];

  for (const [code, name] of names.entries()) {
    if (code % NAMES_PER_SLICE === 0) await progress({ label: "Linking names", done: code / names.length });
    if (name === "") continue;
    // Similarity goes by the longer of two names, so each pair is found from the shorter.
    const isApart = (other: number) => entities.setOf(other) !== entities.setOf(code);
    for (const other of index.near(code, name.length, isApart)) entities.join(code, other);
    for (const length of lengths) {
      for (let at = 0; at + length <= name.length; at++)
        entities.join(code, codes.get(name.slice(at, at + length)) ?? code);
    }
  }
  return entities;
}
