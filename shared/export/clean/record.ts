import { UserError } from "../../basics/errors.ts";
import type { Layout } from "../../read/delimited/dialect.ts";
import { FORMULA_QUOTES } from "../../read/delimited/read.ts";
import { Scanner } from "../../read/delimited/scanner.ts";
import { concatenate } from "../../read/input.ts";
import { decode, encode, toUtf8 } from "./encode.ts";

const SPACE = 0x20;

const utf8 = (text: string) => encode(text, "utf-8");

/** Changes some fields of a record of delimited text, and leaves the rest of its bytes as they are. */
export class RecordPatcher {
  readonly #scanner: Scanner;
  readonly #separator: string;

  constructor(
    private readonly layout: Layout,
    private readonly encoding: string,
    /** The positions of the columns to leave out. */
    private readonly dropped: readonly number[],
  ) {
    this.#scanner = new Scanner(layout);
    this.#separator = (layout.delimiter ?? "") + (layout.isSpaced ? " " : "");
  }

  /** The bytes start with the record, and may go on past it. `patch` takes new texts by position, and gives all the bytes back. */
  read(original: Uint8Array, isHeader: boolean) {
    const { encoding } = this;
    const bytes = encoding === "utf-8" ? original : utf8(decode(original, encoding));
    this.#scanner.only(bytes);
    const patch = (texts: ReadonlyMap<number, string | null>): Uint8Array[] => {
      if (encoding === "utf-8") return this.#patched(bytes, texts, isHeader);
      const parts = this.#patched(toUtf8(original, encoding), texts, isHeader);
      return [encode(decode(concatenate(parts), "utf-8"), encoding)];
    };
    return { lineCount: this.#scanner.lineCount, patch };
  }

  #patched(bytes: Uint8Array, texts: ReadonlyMap<number, string | null>, isHeader: boolean): Uint8Array[] {
    const scanner = this.#scanner;
    const { width, names, hasTrailingDelimiter } = this.layout;
    // R's header has no field for the names of the rows.
    const shift = isHeader && scanner.fields === width - 1 && !names[0] ? 1 : 0;
    const startOf = (field: number) => scanner.starts[field] - Number(scanner.isQuoted(field));
    const endOf = (field: number) => scanner.ends[field] + Number(scanner.isQuoted(field));
    // Spaces after a closing quote go with their field, or they would become part of a neighbour.
    const afterOf = (field: number) => {
      let after = endOf(field);
      while (bytes[after] === SPACE && this.layout.delimiter !== " ") after++;
      return after;
    };
    // The surplus of a long row was read as part of its last column.
    const hasSurplus =
      scanner.fields > width &&
      !(hasTrailingDelimiter && scanner.texts(width).every((text) => !text?.trim()));
    const fields = hasSurplus ? width : scanner.fields;
    const needed = Math.max(fields, ...[...texts.keys()].map((position) => position - shift + 1));

    const parts: Uint8Array[] = [];
    let isFirst = true;
    for (let field = 0; field < needed; field++) {
      if (this.dropped.includes(field + shift)) continue;
      if (!isFirst)
        parts.push(
          field < fields ? bytes.subarray(afterOf(field - 1), startOf(field)) : utf8(this.#separator),
        );
      isFirst = false;
      const text = texts.get(field + shift);
      const last = field === fields - 1 ? scanner.fields - 1 : field;
      if (field >= fields) parts.push(utf8(this.#written(text ?? "", false)));
      else if (text === undefined) parts.push(bytes.subarray(startOf(field), afterOf(last)));
      else {
        const isQuoted = scanner.isQuoted(field);
        const isGuarded = text && !text.includes('"') && FORMULA_QUOTES.test(scanner.text(field) ?? "");
        parts.push(utf8(this.#written(isGuarded ? `="${text}"` : (text ?? ""), isQuoted)));
        if (isQuoted) parts.push(bytes.subarray(endOf(last), afterOf(last)));
      }
    }
    // A line with nothing on it would be no row.
    if (parts.every(({ length }) => length === 0)) parts.push(utf8(this.#written("", true)));
    return [...parts, bytes.subarray(afterOf(scanner.fields - 1))];
  }

  #written(text: string, wasQuoted: boolean): string {
    const { quote = '"', escape: mark, comment, isSpaced } = this.layout;
    // To other programs a file of one column is one with commas.
    const delimiter = this.layout.delimiter ?? (quote && ",");
    const needsQuotes =
      [delimiter, "\r", "\n", quote].some((sign) => sign && text.includes(sign)) ||
      (comment && text.startsWith(comment)) ||
      (isSpaced && text.startsWith(" "));
    if (!wasQuoted && !needsQuotes) return text;
    if (quote === "" && needsQuotes)
      throw new UserError(
        "A new value holds the delimiter or a line break, and the file has no quotes to put it in.",
      );
    const escaped =
      mark === "\\"
        ? text.replaceAll("\\", "\\\\").replaceAll(quote, `\\${quote}`)
        : text.replaceAll(quote, quote + quote);
    return quote + escaped + quote;
  }
}
