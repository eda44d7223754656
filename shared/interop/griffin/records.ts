import { identifier, type Sql, sql } from "../../engine/sql.ts";
import { SQL_NUMBER } from "../../expression/evaluate.ts";
import type { Frame } from "./frame.ts";

const CHUNK_LENGTH = 2 ** 16;

type Column = Frame["columns"][number];

/** A column as text. A list's items are encoded, so that commas alone part them. */
export function asText({ name, type }: Column): Sql {
  const value = identifier(name);
  return type.endsWith("[]")
    ? sql`array_to_string(list_transform(${value}, item -> coalesce('=' || url_encode(item::VARCHAR), 'null')), ',')`
    : value;
}

/** Numbers go in as DuckDB writes them, which keeps every digit. */
function jsonOf(text: string | null, type: string): string {
  if (text === null) return "null";
  if (type.endsWith("[]")) {
    const items = text === "" ? [] : text.split(",");
    const itemType = type.slice(0, -2).replace(/.*\[\]$/, "VARCHAR");
    return `[${items.map((item) => jsonOf(item === "null" ? null : decodeURIComponent(item.slice(1)), itemType))}]`;
  }
  const isBare = type === "BOOLEAN" || (SQL_NUMBER.test(type) && Number.isFinite(Number(text)));
  return isBare ? text : JSON.stringify(text);
}

/** A JSON array of every row with its time stamp and status, in pieces. `texts` is by column. */
export function* recordsJson(
  columns: readonly Column[],
  texts: readonly (readonly (string | null)[])[],
  isBad: readonly boolean[],
  tmst: number,
): Generator<string> {
  const keys = columns.map(({ name }) => JSON.stringify(name));
  let pending = "[";
  for (const [row, bad] of isBad.entries()) {
    const fields = columns.map(({ type }, at) => `${keys[at]}:${jsonOf(texts[at][row], type)}`);
    pending += `${row > 0 ? "," : ""}\n{${fields},"__tmst":${tmst},"__status":"${bad ? "bad" : "good"}"}`;
    if (pending.length < CHUNK_LENGTH) continue;
    yield pending;
    pending = "";
  }
  yield `${pending}\n]\n`;
}
