import { UserError } from "../../../basics/errors.ts";
import { quote } from "../../../basics/wording.ts";
import { ReadSettings } from "../../../read/settings.ts";
import { encodingNamed } from "../../encodings.ts";
import type { Schema } from "./descriptor.ts";

/** A resource with the files that it names read in. */
export interface Described {
  name: string;
  encoding?: string;
  dialect: Record<string, unknown>;
  schema?: Schema;
}

/** For each key of a dialect, the settings that apply it. Nothing, or settings that are unsound, if none do. */
const SETTINGS: Record<string, (value: unknown, resource: Described) => object | false> = {
  $schema: () => ({}),
  csvddfVersion: () => ({}),
  lineTerminator: (ending) => /^(?:\r\n?|\n)$/.test(String(ending)) && {},
  delimiter: (delimiter) => ({ delimiter }),
  quoteChar: (mark) => ({ quote: mark }),
  escapeChar: (mark) => ({ escape: mark }),
  doubleQuote: (isDoubled, { dialect }) => (isDoubled === true || "escapeChar" in dialect) && {},
  // The reader sees by itself whether a space follows every delimiter.
  skipInitialSpace: () => ({}),
  commentChar: (comment) => ({ comment }),
  nullSequence: (text) => ({ nulls: [text] }),
  sheetName: (sheet) => ({ sheet }),
  header: (hasHeader, { schema }) =>
    hasHeader === false ? { headerRow: 0, names: schema?.fields.map(({ name }) => name) } : {},
  headerRows: (rows, { dialect }) =>
    dialect.header === false ? {} : Array.isArray(rows) && rows.length === 1 && { headerRow: rows[0] },
};

/** How a resource's file is read. Every line is a row, as the standard has it. `unmet` lists the keys that are not applied. */
export function readingOf(resource: Described): { read: ReadSettings; unmet: string[] } {
  const read: ReadSettings = { strict: true };
  if (resource.encoding !== undefined) {
    read.encoding = encodingNamed(resource.encoding);
    if (!read.encoding)
      throw new UserError(
        `The encoding ${quote(resource.encoding)} of ${quote(resource.name)} is not one that Assay reads.`,
      );
  }
  const unmet: string[] = [];
  for (const [key, value] of Object.entries(resource.dialect)) {
    const { data } = ReadSettings.safeParse(Object.hasOwn(SETTINGS, key) && SETTINGS[key](value, resource));
    if (data) Object.assign(read, data);
    else unmet.push(key);
  }
  return { read, unmet };
}
