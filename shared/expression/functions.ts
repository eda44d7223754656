import { UserError } from "../basics/errors.ts";
import { quote } from "../basics/wording.ts";
import { type Sql, sql } from "../engine/sql.ts";
import { isoTimestamp } from "../parse/calendar.ts";

// Which of DuckDB's functions the user's SQL may call, in an expression or in a query.

const CLOCKS: [names: RegExp, type: Sql][] = [
  [/^(?:now|(?:get_)?current_(?:local)?timestamp|transaction_timestamp|localtimestamp)$/, sql`TIMESTAMP`],
  [/^(?:today|current_date)$/, sql`DATE`],
  [/^(?:(?:get_)?current_(?:local)?time|localtime)$/, sql`TIME`],
];
/** The clock's functions that are written without brackets. */
export const BARE_CLOCKS = /^(?:current_(?:date|time|timestamp)|localtime(?:stamp)?)$/;

/** These read files, or read or change the state of DuckDB itself. */
const BEYOND_THE_DATA =
  /^(?:(?:read|pg|duckdb|pragma|parquet|current|sniff)_\w+|\w+_(?:scan|scan_dumb|logging|logs|profiling|secret|parquet_key|to_table|peg_parser)|(?:force_)?checkpoint|query(?:_table)?|setseed|nextval|currval|getenv|getvariable|version|txid_current|stats|write_log|sleep_ms|sql_auto_complete)$/;
/** Only native DuckDB has these, and a plan must give the same result in the window. */
const NATIVE_ONLY = /^(?:json(?:_\w+)?|\w+_json(?:_strict)?|icu_\w+|make_timestamptz|timezone)$/;

/** What a function of the clock gives at a fixed time, so that a result does not depend on when it is asked for. */
export function clockValue(name: string, now: number): Sql | undefined {
  const type = CLOCKS.find(([names]) => names.test(name))?.[1];
  return type && sql`(${isoTimestamp(now)}::TIMESTAMP::${type})`;
}

export function requireAvailable(functionName: string): void {
  const name = functionName.toLowerCase();
  if (BEYOND_THE_DATA.test(name))
    throw new UserError(
      `${quote(functionName)} is not allowed: SQL here can use only the data that it is given.`,
    );
  if (NATIVE_ONLY.test(name)) throw notAvailable(functionName);
}

export function requireCollation(name: string): void {
  if (!/^(?:nocase|noaccent|nfc|binary|c|posix)$/i.test(name)) throw notAvailable(`COLLATE ${name}`);
}

export const notAvailable = (what: string): UserError =>
  new UserError(
    `${quote(what)} is not available, since the window's DuckDB has no JSON, time zones or language collations. A script can read JSON.`,
  );
