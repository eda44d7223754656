import { UserError } from "../../basics/errors.ts";
import { readTimestamp } from "../../parse/timestamp.ts";
import { Scanner } from "../../read/delimited/scanner.ts";
import { asUtf8 } from "../../read/encoding.ts";
import type { InputFile } from "../../read/input.ts";
import { wholeFile } from "../../read/limits.ts";
import { readTable, unpacked } from "../../read/read.ts";
import type { ReadOptions, SourceColumn } from "../../read/table.ts";
import { ColumnBuilder } from "../../table/builder.ts";
import { type Column, cellAt } from "../../table/column.ts";
import type { FileConfig } from "./job.ts";

/** A column's text, and Spark's name for its type. */
export interface SparkColumn extends Column {
  type: string;
  /** How its dates are written, for `strptime`. */
  format?: string;
}

/** Gathers the files of a source into one table. Unlike a check, it takes every line for data, as Spark does. */
export class SourceReader {
  readonly #columns: { name: string; cells: ColumnBuilder; types: Set<string> }[] = [];
  #rows = 0;

  constructor(
    readonly config: FileConfig,
    readonly options: Omit<ReadOptions, "settings">,
  ) {
    for (const { name } of config.schema ?? []) this.#add(name);
  }

  async read(file: InputFile): Promise<void> {
    const { format, options } = this.config;
    if (format === "json" || format === "parquet") return this.#readTyped(file);
    const text = await asUtf8(await unpacked(file), { encoding: options.encoding ?? options.charset });
    return format === "text" ? this.#readLines(text) : this.#readDelimited(text);
  }

  columns(): SparkColumn[] {
    const { schema, options, format } = this.config;
    return this.#columns.map(({ name, cells, types }, at) => {
      const column = { name, ...cells.build(this.#rows) };
      const guessed = options.inferSchema && /^[ct]sv$/.test(format) ? inferred(column) : "string";
      const type = schema?.[at].type ?? widest(types) ?? guessed;
      const formats: Partial<Record<string, string>> = {
        date: options.dateFormat,
        timestamp: options.timestampFormat,
      };
      // Only a schema's dates are still as the file has them.
      return {
        ...column,
        type,
        format: schema && format !== "parquet" ? formats[type.toLowerCase()] : undefined,
      };
    });
  }

  #add(name: string) {
    const column = { name, cells: new ColumnBuilder(), types: new Set<string>() };
    this.#columns.push(column);
    return column;
  }

  async #readLines(file: InputFile): Promise<void> {
    const { cells } = this.#columns[0] ?? this.#add("value");
    const lines = new TextDecoder().decode(await wholeFile(file, "jsonSize")).split(/\r\n?|\n/);
    if (lines.at(-1) === "") lines.pop();
    for (const line of lines) cells.setText(this.#rows++, line);
  }

  async #readDelimited(file: InputFile): Promise<void> {
    const { format, options } = this.config;
    const delimiter = options.sep ?? options.delimiter ?? (format === "tsv" ? "\t" : ",");
    const { quote, comment } = options;
    const scanner = new Scanner({
      delimiter,
      isSpaced: false,
      quote,
      escape: options.escape ?? "\\",
      comment,
    });
    const cellOf = (text: string | null = null) => {
      const started = options.ignoreLeadingWhiteSpace ? text?.trimStart() : text;
      const cell = options.ignoreTrailingWhiteSpace ? started?.trimEnd() : started;
      return cell === options.nullValue || (text && !cell) ? null : (cell ?? null);
    };
    let isHeader = options.header;
    const takeRecords = () => {
      while (scanner.next()) {
        const texts = scanner.texts();
        if (scanner.isComment || (texts.length === 1 && scanner.isBlank())) continue;
        if (this.#columns.length === 0)
          for (const [at, text] of texts.entries()) this.#add((isHeader && cellOf(text)) || `_c${at}`);
        if (!isHeader) {
          for (const [at, { cells }] of this.#columns.entries()) cells.setText(this.#rows, cellOf(texts[at]));
          this.#rows++;
        }
        isHeader = false;
      }
    };
    for await (const chunk of file.chunks()) {
      scanner.feed(chunk);
      takeRecords();
    }
    scanner.end();
    takeRecords();
  }

  async #readTyped(file: InputFile): Promise<void> {
    const { columns, rows, read, flaws } = await readTable(file, { ...this.options, settings: {} });
    if (!read.format.startsWith(this.config.format))
      throw new UserError(
        `${file.name} is ${read.format}, but the source's format is ${this.config.format}.`,
      );
    if (flaws.badLines.length > 0)
      throw new UserError(`Line ${flaws.badLines[0]} of ${file.name} is no JSON record.`);
    for (const column of columns) {
      const known = this.#columns.find(({ name }) => name === column.name);
      const declared = known ?? (this.config.schema ? undefined : this.#add(column.name));
      if (column.texts.size > 1 || column.declaredType) declared?.types.add(storedType(column));
      for (let row = 0; row < rows; row++) declared?.cells.setText(this.#rows + row, cellAt(column, row));
    }
    this.#rows += rows;
  }
}

const DECLARED = {
  text: "string",
  time: "string",
  integer: "bigint",
  decimal: "double",
  boolean: "boolean",
  date: "date",
  timestamp: "timestamp",
};

function storedType(column: SourceColumn): string {
  if (column.declaredType) return DECLARED[column.declaredType];
  const kinds = [...(column.storedKinds ?? [])].join();
  if (kinds === "number") return inferred(column).replace(/^int$/, "bigint");
  return kinds === "boolean" ? "boolean" : "string";
}

/** The one type for a column that several files have. */
function widest(types: ReadonlySet<string>): string | undefined {
  if (types.size <= 1) return [...types].at(0);
  return [...types].every((type) => type === "bigint" || type === "double") ? "double" : "string";
}

const isWhole = (text: string, bits: number) =>
  /^[+-]?\d{1,19}$/.test(text) && BigInt.asIntN(bits, BigInt(text)) === BigInt(text);

const INFERRED: [type: string, fits: (text: string) => boolean][] = [
  ["int", (text) => isWhole(text, 32)],
  ["bigint", (text) => isWhole(text, 64)],
  ["double", (text) => /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i.test(text)],
  ["boolean", (text) => /^(?:true|false)$/i.test(text)],
  ["date", (text) => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(readTimestamp(text))],
  ["timestamp", (text) => /^\d{4}-\d\d-\d\d/.test(text) && !Number.isNaN(readTimestamp(text))],
];

function inferred({ texts }: Column): string {
  const values = texts.all().slice(1);
  return (values.length > 0 && INFERRED.find(([, fits]) => values.every(fits))?.[0]) || "string";
}
