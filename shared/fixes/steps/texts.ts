import * as z from "zod";
import { count, quote, quoteAll } from "../../basics/wording.ts";
import { ColumnName } from "../../layers/settings.ts";
import { ungarbled } from "../../layers/values/garbled.ts";
import { withoutEntities } from "../../layers/values/markup.ts";
import { trimmed } from "../../parse/words.ts";
import { rowsWith } from "../../table/column.ts";
import { NULL, type StringDictionary } from "../../table/string-dictionary.ts";
import { defineStep, eachText } from "../definition.ts";
import type { Draft } from "../draft.ts";

// Steps that rewrite a text without looking at the rest of its row.

export const Columns = z.array(ColumnName).min(1).describe("Columns");

export const chosen = (draft: Draft, names: string[] | undefined) =>
  names ? [...new Set(names.map((name) => draft.column(name)))] : draft.columns;

export const inColumns = (names: string[] | undefined) =>
  names ? `in ${quoteAll(names)}` : "in every column";

/** False for most texts, without decoding them. */
function mayHaveStraySpace({ bytes, offsets }: StringDictionary, code: number): boolean {
  const [start, last] = [offsets[code], offsets[code + 1] - 1];
  for (let at = start; at <= last; at++) {
    const byte = bytes[at];
    if (
      byte < 0x20 ||
      byte > 0x7f ||
      (byte === 0x20 && (at === start || at === last || bytes[at + 1] === 0x20))
    )
      return true;
  }
  return false;
}

export const trim = defineStep({
  type: "trim",
  title: "Trim spaces",
  params: { columns: Columns.optional() },
  sentence: ({ columns }) => `Trim spaces ${inColumns(columns)}`,
  run: ({ columns }, { draft }) => ({
    rewrites: chosen(draft, columns).map((column) => {
      const { texts } = column.cells;
      return eachText(
        column,
        (text) => trimmed(text) || null,
        (code) => mayHaveStraySpace(texts, code),
      );
    }),
  }),
});

export const replace = defineStep({
  type: "replace",
  title: "Replace values",
  params: {
    column: ColumnName.describe("Column"),
    values: z.record(z.string(), z.string().nullable()).describe("Each value with what takes its place"),
  },
  sentence({ column, values }) {
    const [[from, to] = ["", null], ...others] = Object.entries(values);
    const first = to ? `Replace ${quote(from)} with ${quote(to)}` : `Empty ${quote(from)}`;
    return `${first}${others.length > 0 ? ` and ${count(others.length, "more value")}` : ""} in ${quote(column)}`;
  },
  run({ column: name, values }, { draft }) {
    const column = draft.column(name);
    const texts = eachText(column, (text) => (Object.hasOwn(values, text) ? values[text] || null : text));
    const blanks = values[""]
      ? [{ column, rows: rowsWith(column.cells, [NULL]), textAt: () => values[""] }]
      : [];
    const tokens = draft.source.read.nulls?.filter((token) => values[token] && column.source.nulls > 0) ?? [];
    const note = `In this file ${quoteAll(tokens)} stands for no value, so its cells are blank. Replace the blank instead.`;
    return { rewrites: [texts, ...blanks], notes: tokens.length > 0 && !values[""] ? [note] : [] };
  },
});

const CASES = {
  upper: (text: string) => text.toUpperCase(),
  lower: (text: string) => text.toLowerCase(),
  // The endings of “Ada's” and “I'll” start no word, but the B of “O'Brien” does.
  title: (text: string) =>
    text
      .toLowerCase()
      .replace(/(?<![\p{L}\p{M}\d])(?<!\p{L}{2}['’])(?!(?<=\p{L}['’])\p{L}{1,2}(?!\p{L}))\p{L}/gu, (letter) =>
        letter.toUpperCase(),
      ),
};

export const changeCase = defineStep({
  type: "case",
  title: "Change case",
  params: { columns: Columns, to: z.enum(["upper", "lower", "title"]).describe("Case") },
  sentence: ({ columns, to }) => `Write ${quoteAll(columns)} in ${to} case`,
  run: ({ columns, to }, { draft }) => ({
    rewrites: chosen(draft, columns).map((column) => eachText(column, CASES[to])),
  }),
});

export const pad = defineStep({
  type: "pad",
  title: "Restore leading zeros",
  params: { column: ColumnName.describe("Column"), length: z.int().min(2).max(100).describe("Digits") },
  sentence: ({ column, length }) => `Pad the codes in ${quote(column)} with zeros to ${length} digits`,
  run: ({ column, length }, { draft }) => ({
    rewrites: [
      eachText(draft.column(column), (text) => (/^\d+$/.test(text) ? text.padStart(length, "0") : text)),
    ],
  }),
});

export const ungarble = defineStep({
  type: "ungarble",
  title: "Mend garbled text",
  params: { columns: Columns.optional() },
  sentence: ({ columns }) => `Mend garbled accents ${inColumns(columns)}`,
  run: ({ columns }, { draft }) => ({
    rewrites: chosen(draft, columns).map((column) => eachText(column, ungarbled)),
  }),
});

export const decodeHtml = defineStep({
  type: "decodeHtml",
  title: "Decode HTML entities",
  params: { columns: Columns.optional() },
  sentence: ({ columns }) => `Decode HTML entities ${inColumns(columns)}`,
  run: ({ columns }, { draft }) => ({
    rewrites: chosen(draft, columns).map((column) => eachText(column, withoutEntities)),
  }),
});
