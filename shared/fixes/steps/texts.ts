import * as z from "zod";
import { count, quote, quoteAll } from "../../basics/wording.ts";
import { ColumnName } from "../../layers/settings.ts";
import { DATE_ORDER_NAMES } from "../../layers/source/doubts.ts";
import { ungarbled } from "../../layers/values/garbled.ts";
import { withoutEntities } from "../../layers/values/markup.ts";
import { readTimestamp } from "../../parse/timestamp.ts";
import { isDated } from "../../parse/types.ts";
import { trimmed } from "../../parse/words.ts";
import type { StringDictionary } from "../../table/string-dictionary.ts";
import { defineStep, eachText, type Rewrite } from "../definition.ts";
import type { Draft } from "../draft.ts";
import { formatDate } from "../notation.ts";

// Steps that rewrite a text without looking at the rest of its row.

const Columns = z.array(ColumnName).min(1).describe("Columns");

const chosen = (draft: Draft, names: string[] | undefined) =>
  names ? [...new Set(names.map((name) => draft.column(name)))] : draft.columns;

const inColumns = (names: string[] | undefined) => (names ? `in ${quoteAll(names)}` : "in every column");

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
  run: ({ column, values }, { draft }) => ({
    rewrites: [
      eachText(draft.column(column), (text) => (Object.hasOwn(values, text) ? values[text] || null : text)),
    ],
  }),
});

const CASES = {
  upper: (text: string) => text.toUpperCase(),
  lower: (text: string) => text.toLowerCase(),
  // The s of “Ada's” starts no word, but the B of “O'Brien” does.
  title: (text: string) =>
    text
      .toLowerCase()
      .replace(/(?<![\p{L}\p{M}\d])(?<!\p{L}{2}['’])\p{L}/gu, (letter) => letter.toUpperCase()),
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

export const dates = defineStep({
  type: "dates",
  title: "Rewrite dates",
  params: {
    columns: Columns,
    format: z
      .string()
      .regex(/y|M|d/, "must be a date format, such as yyyy-MM-dd")
      .describe("Format, such as yyyy-MM-dd"),
  },
  sentence: ({ columns, format }) => `Write the dates ${inColumns(columns)} as ${format}`,
  async run({ columns, format }, { draft }) {
    const rewrites: Rewrite[] = [];
    const notes: string[] = [];
    for (const column of chosen(draft, columns)) {
      const {
        majorityType,
        values,
        hasZone,
        alternativeParse,
        dateOrder = draft.source.read.dateOrder ?? "mdy",
      } = await draft.typed(column);
      const timestampOf = (text: string, code: number) =>
        isDated(majorityType) && !Number.isNaN(values[code]) ? values[code] : readTimestamp(text, dateOrder);
      rewrites.push(
        eachText(column, (text, code) =>
          Number.isNaN(timestampOf(text, code)) ? text : formatDate(timestampOf(text, code), format),
        ),
      );
      if (alternativeParse)
        notes.push(
          `The dates in ${quote(column.name)} fit both orders, and were read ${DATE_ORDER_NAMES[dateOrder]}.`,
        );
      if (hasZone) notes.push(`The times in ${quote(column.name)} were written in UTC.`);
    }
    return { rewrites, notes };
  },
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
