import { Problem } from "../../basics/problem.ts";
import { buildWithoutFooter } from "../frame/footer.ts";
import { noHeaderAt } from "../frame/header.ts";
import { enforce, limitOf } from "../limits.ts";
import { TableBuilder, type TableReader } from "../table.ts";
import { findLayout, type Layout } from "./dialect.ts";
import { Scanner } from "./scanner.ts";

const LARGEST_CELL = limitOf("cellSize");

export const readDelimited: TableReader = async (file, { settings, progress }) => {
  const layout = await findLayout(file, settings);
  if (!layout) throw new Problem("It is empty: it holds nothing but blank lines. Export it again.");
  const scanner = new Scanner(layout);
  const rows = new RowCollector(layout);
  let bytesRead = 0;
  for await (const chunk of file.chunks()) {
    scanner.feed(chunk);
    rows.takeAll(scanner);
    bytesRead += chunk.length;
    const done = file.size && Math.min(1, bytesRead / file.size);
    if (done) rows.builder.expect(done);
    await progress({ label: "Reading", done, rows: rows.builder.rows });
  }
  scanner.end();
  rows.takeAll(scanner);

  const { delimiter = ",", headerRow } = layout;
  if (!rows.names) throw noHeaderAt(headerRow);
  return buildWithoutFooter(rows.builder, { format: "csv", delimiter, headerRow }, rows.names);
};

/** Sorts a file's records into what is skipped, the header and the rows. */
class RowCollector {
  readonly builder = new TableBuilder();
  names: (string | null)[] | undefined;
  /** A row may leave out the unnamed columns at the end without being short. */
  #leastFields: number;

  constructor(readonly layout: Layout) {
    this.#leastFields = layout.width;
    if (layout.headerRow > 0) return;
    this.names = [];
    this.builder.widen(layout.width);
  }

  takeAll(scanner: Scanner): void {
    while (scanner.next()) this.#take(scanner);
    // The next chunk will overwrite the bytes.
    for (const column of this.builder.columns) column.flush();
  }

  #take(record: Scanner): void {
    const { line, lineCount } = record;
    if (record.isBlank()) this.builder.skip(line, "empty", lineCount);
    else if (line < this.layout.firstLine) this.builder.skip(line, "above", lineCount);
    else if (this.names) this.#addRow(record);
    else if (line === this.layout.headerRow) this.#setHeader(record.texts());
    else throw noHeaderAt(this.layout.headerRow);
  }

  #setHeader(names: (string | null)[]): void {
    this.names = names;
    this.#leastFields = names.findLastIndex((name) => name?.trim()) + 1;
    this.builder.widen(names.length);
  }

  #addRow(record: Scanner): void {
    const { columns, flaws } = this.builder;
    const { starts, ends, isEscaped, view } = record;
    const row = this.builder.addRow(record.line);
    let fields = Math.min(record.fields, columns.length);
    if (record.fields > columns.length && !this.#endsInDelimiters(record)) {
      fields--;
      const delimiter = this.layout.delimiter + (this.layout.isSpaced ? " " : "");
      columns[fields].setText(row, record.texts(fields).join(delimiter));
      if (!record.hasUnclosedQuote) flaws.longRows.push(row);
    }
    if (record.hasUnclosedQuote) flaws.unclosedQuotes.push(row);
    else if (record.fields < this.#leastFields) flaws.shortRows.push(row);

    for (let field = 0; field < fields; field++) {
      const size = ends[field] - starts[field];
      if (size > LARGEST_CELL) enforce("cellSize", size, record.line);
      if (isEscaped[field]) columns[field].setText(row, record.text(field));
      else if (size > 0) columns[field].setBytes(row, view, starts[field], ends[field]);
    }
  }

  #endsInDelimiters(record: Scanner): boolean {
    return (
      this.layout.hasTrailingDelimiter &&
      !record.texts(this.builder.columns.length).some((text) => text?.trim())
    );
  }
}
