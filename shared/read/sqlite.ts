import type { Database, SqlValue } from "sql.js";
import { messageOf, UserError } from "../basics/errors.ts";
import { groupBy } from "../basics/lists.ts";
import { quote, quoteAll } from "../basics/wording.ts";
import type { InputFile } from "./input.ts";
import { wholeFile } from "./limits.ts";
import { type ForeignKey, TableBuilder, type TableReader } from "./table.ts";

const ROWS_PER_STEP = 65_536;
const TABLES =
  "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name";
/** A foreign key that names no columns of its parent refers to the primary key. */
const FOREIGN_KEYS = `SELECT id, "from", coalesce((SELECT name FROM pragma_table_list WHERE name = "table" COLLATE NOCASE), "table"),
  coalesce("to", (SELECT name FROM pragma_table_info("table") WHERE pk = seq + 1), '')
  FROM pragma_foreign_key_list(?) ORDER BY id, seq`;

/** The published types lack the option that keeps every digit of a large integer. */
interface ExactRows {
  get(params: null, config: { useBigInt: true }): (SqlValue | bigint)[];
}

/** A copy in memory, which serves all of a file's tables. */
const opened = new WeakMap<InputFile, Database>();

/** Reads the table that `sheet` names, or else the first. */
export const readSqlite: TableReader = async (file, { settings, progress, sqlite }) => {
  const database = opened.get(file) ?? new (await sqlite()).Database(await wholeFile(file, "databaseSize"));
  opened.set(file, database);

  const sheets = textsOf(database, TABLES).flat();
  const { sheet = sheets.at(0) } = settings;
  if (sheet === undefined) throw new UserError("It is a database without a table.");
  if (!sheets.includes(sheet))
    throw new UserError(`It has no table ${quote(sheet)}. It has ${quoteAll(sheets)}.`);

  const statement = guarded(() => database.prepare(`SELECT * FROM "${sheet.replaceAll('"', '""')}"`));
  const exact: ExactRows = statement;
  const names = statement.getColumnNames();
  const builder = new TableBuilder();
  builder.widen(names.length);
  const numeric = new Set<number>();
  while (guarded(() => statement.step())) {
    const row = builder.addRow(builder.rows + 1);
    for (const [at, value] of exact.get(null, { useBigInt: true }).entries()) {
      if (typeof value === "number") numeric.add(at);
      builder.columns[at].setText(row, textOf(value));
    }
    if (row % ROWS_PER_STEP === 0) await progress({ label: "Reading", rows: builder.rows });
  }
  statement.free();

  const table = builder.build({ format: "sqlite", sheet, firstSheet: sheets[0], sheets }, names);
  const columns = table.columns.map((column, at) => ({ ...column, hasStoredNumbers: numeric.has(at) }));
  return { ...table, columns, foreignKeys: foreignKeysOf(database, sheet) };
};

const textOf = (value: SqlValue | bigint): string | null =>
  value instanceof Uint8Array
    ? Array.from(value, (byte) => byte.toString(16).padStart(2, "0")).join("")
    : (value?.toString() ?? null);

const textsOf = (database: Database, query: string, ...params: string[]): string[][] =>
  guarded(() => database.exec(query, params)).flatMap(({ values }) => values.map((row) => row.map(String)));

const foreignKeysOf = (database: Database, table: string): ForeignKey[] =>
  [...groupBy(textsOf(database, FOREIGN_KEYS, table), ([id]) => id).values()].map((parts) => ({
    columns: parts.map(([, column]) => column),
    to: { table: parts[0][2], columns: parts.map(([, , , column]) => column) },
  }));

function guarded<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new UserError(`It is a database that is damaged or cut short: ${messageOf(error)}. Copy it again.`);
  }
}
