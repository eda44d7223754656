import type { Collector } from "../collect.ts";
import { fateOf } from "../frame/frame.ts";
import { enforce, limitOf } from "../limits.ts";
import { TableBuilder } from "../table.ts";
import type { Layout } from "./dialect.ts";
import { Scanner } from "./scanner.ts";

const LARGEST_CELL = limitOf("cellSize");
/** Small enough to leave the processor's cache to the dictionaries. */
const SLICE_BYTES = 2 ** 17;

/** The columns that one pass over a file takes in: every `step`th, from the `first`. */
interface Share {
  first: number;
  step: number;
}

/** Sorts a file's records into what is skipped, the header and the rows. */
export class RowCollector implements Collector {
  readonly builder = new TableBuilder();
  readonly costPerByte = [2.2];
  /** In a strict reading an empty line is a row, unless only others follow it. */
  readonly #emptyLines: number[] = [];
  readonly #scanner: Scanner;

  constructor(
    readonly layout: Layout,
    readonly share: Share = { first: 0, step: 1 },
  ) {
    this.#scanner = new Scanner(layout);
    this.builder.widen(layout.width);
  }

  feed(chunk: Uint8Array): void {
    for (let start = 0; start < chunk.length; start += SLICE_BYTES) {
      this.#scanner.feed(chunk.subarray(start, start + SLICE_BYTES));
      this.#takeRecords();
    }
  }

  end(): void {
    this.#scanner.end();
    this.#takeRecords();
    if (this.#scanner.isOpen) this.builder.flaws.openLine = this.#scanner.line;
    for (const line of this.#emptyLines) this.builder.skipped.add(line, "empty");
  }

  #takeRecords(): void {
    while (this.#scanner.next()) this.#take(this.#scanner);
    // The next slice will overwrite the bytes.
    for (const column of this.builder.columns) column.flush();
  }

  #take(record: Scanner): void {
    const { line, lineCount } = record;
    const { layout, builder } = this;
    const fate = record.isComment ? "comment" : fateOf(line, layout);
    if (this.#isEmptyLine(record)) {
      if (layout.isStrict && fate === "row") this.#emptyLines.push(line);
      else builder.skipped.add(line, "empty", lineCount);
    } else if (fate === "row") {
      if (this.#emptyLines.length > 0) this.#addEmptyRows();
      this.#addRow(record);
    } else if (fate !== "names") builder.skipped.add(line, fate, lineCount, record.texts());
  }

  /** A pair of quotes is how a file of one column writes a row without a value. */
  #isEmptyLine(record: Scanner): boolean {
    const { width, isStrict } = this.layout;
    return record.isBlank() && !(width === 1 && record.quotedFields > 0) && !(isStrict && record.fields > 1);
  }

  #addEmptyRows(): void {
    for (const line of this.#emptyLines.splice(0)) {
      const row = this.builder.addRow(line);
      if (this.layout.width > 1) this.builder.flaws.shortRows.push(row);
    }
  }

  #addRow(record: Scanner): void {
    const { columns, flaws } = this.builder;
    const { starts, ends, isEscaped, view } = record;
    const row = this.builder.addRow(record.line);
    let fields = Math.min(record.fields, columns.length);
    if (record.fields > columns.length && !this.#endsInDelimiters(record)) {
      fields--;
      const delimiter = this.layout.delimiter + (this.layout.isSpaced ? " " : "");
      if (fields % this.share.step === this.share.first)
        columns[fields].setText(row, record.texts(fields).join(delimiter));
      if (!record.hasUnclosedQuote) flaws.longRows.push(row);
    }
    if (record.hasUnclosedQuote) flaws.unclosedQuotes.push(row);
    else if (record.fields < this.layout.minFields) flaws.shortRows.push(row);

    if (ends[fields - 1] - starts[0] > LARGEST_CELL) {
      for (let field = 0; field < fields; field++)
        enforce("cellSize", ends[field] - starts[field], record.line);
    }
    for (let field = this.share.first; field < fields; field += this.share.step) {
      if (isEscaped[field]) columns[field].setText(row, record.text(field));
      else if (ends[field] > starts[field]) columns[field].setBytes(row, view, starts[field], ends[field]);
    }
  }

  #endsInDelimiters(record: Scanner): boolean {
    return (
      this.layout.hasTrailingDelimiter &&
      !record.texts(this.builder.columns.length).some((text) => text?.trim())
    );
  }
}
