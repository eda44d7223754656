import { UserError } from "../../basics/errors.ts";
import { countBy, uniqueItems } from "../../basics/lists.ts";
import { quoteAll } from "../../basics/wording.ts";
import { frameOf, HEAD_ROWS } from "../frame/frame.ts";
import type { ReadSettings } from "../settings.ts";
import type { Json, JsonArray, JsonObject } from "./tokens.ts";

/** Fewer objects than this may be the parts of an envelope, such as `meta` and `result`. */
const MIN_KEYED = 3;

/** A table that JSON holds in one layout or another, as a list of records. */
export interface Records {
  records: Json[];
  /** The keys may be values. */
  isInDoubt?: boolean;
}

const isObject = (value: Json): value is JsonObject => value.kind === "object";
const isList = (value: Json): value is JsonArray => value.kind === "array";
const textOf = (value: Json) =>
  isObject(value) || isList(value) || value.kind === "null" ? null : value.text;
const record = (line: number, keys: string[], items: Json[]): Json => ({ kind: "object", line, keys, items });

/** The table in a document that is an object. One without any is a record itself. */
export const recordsIn = (document: JsonObject, settings: ReadSettings): Records =>
  tableIn(document, settings) ?? { records: [document] };

function tableIn(object: JsonObject, settings: ReadSettings): Records | undefined {
  const [first] = object.items;
  if (object.items.length === 1 && isObject(first)) return tableIn(first, settings);
  return (
    (object.items.length >= MIN_KEYED ? keyed(object) : undefined) ??
    wrappedList(object) ??
    wrappedRows(object, settings) ??
    columnLists(object) ??
    keyed(object)
  );
}

/** `{"page": 1, "items": [{…}, {…}]}` */
function wrappedList(object: JsonObject): Records | undefined {
  const lists = listsOfRecords(object, []);
  if (lists.length <= 1) return lists[0] && { records: lists[0].items };
  const names = quoteAll(lists.map(({ path }) => path.join(".")));
  throw new UserError(
    `It holds several lists of records: ${names}. Save the one to check as a file of its own.`,
  );
}

function listsOfRecords(value: Json, path: string[]): { path: string[]; items: Json[] }[] {
  if (isObject(value))
    return value.items.flatMap((item, at) => listsOfRecords(item, [...path, value.keys[at]]));
  return isList(value) && value.items.some(isObject) ? [{ path, items: value.items }] : [];
}

/** `{"columns": ["a", "b"], "data": [[1, 2], [3, 4]]}`, as pandas writes with `orient="split"`. */
function wrappedRows({ keys, items }: JsonObject, settings: ReadSettings): Records | undefined {
  const listNamed = (pattern: RegExp) =>
    items.find((item, at): item is JsonArray => isList(item) && pattern.test(keys[at]))?.items;
  const rows = listNamed(/^(?:data|rows|values)$/i);
  if (!rows?.length || !rows.every(isList)) return undefined;
  const names = listNamed(/^(?:columns|fields|headers?)$/i)?.map((name) => textOf(name) ?? "");
  const table = names ? { records: named(rows, names) } : rowLists(rows, settings);
  const index = listNamed(/^index$/);
  return index?.length === rows.length ? { ...table, records: labelled(table.records, index) } : table;
}

/** `[["a", "b"], [1, 2]]`. The first list is the header if it would be one in a CSV file. */
export function rowLists(rows: JsonArray[], { headerRow }: ReadSettings): Records {
  const head = rows.slice(0, HEAD_ROWS).map(({ items }, at) => ({ line: at + 1, cells: items.map(textOf) }));
  const frame = frameOf(head, { headerRow: headerRow && 1 });
  if (frame.headerRow !== 1) return { records: named(rows, []) };
  const names = head[0].cells.map((name) => name ?? "");
  return { records: named(rows.slice(1), names), isInDoubt: frame.isInDoubt };
}

const named = (rows: JsonArray[], names: string[]) =>
  rows.map(({ line, items }) =>
    record(
      line,
      items.map((_, at) => names[at] || `column_${at + 1}`),
      items,
    ),
  );

/** `{"a": [1, 2], "b": [3, 4]}` */
function columnLists({ keys, items }: JsonObject): Records | undefined {
  if (items.length === 0 || !items.every(isList)) return undefined;
  const [{ items: first }] = items;
  if (items.some((list) => list.items.length !== first.length)) return undefined;
  return {
    records: first.map(({ line }, row) =>
      record(
        line,
        keys,
        items.map((list) => list.items[row]),
      ),
    ),
    // More lists than rows may as well be records under their ids.
    isInDoubt: keys.length > first.length,
  };
}

/** Like objects under keys: records under their ids, or else columns, as pandas writes by default. */
function keyed(object: JsonObject): Records | undefined {
  const members = object.items.filter(isObject);
  if (members.length < 2 || members.length < object.items.length) return undefined;
  const shared = countBy(
    members.flatMap(({ keys }) => keys),
    (key) => key,
  );
  if ((shared.at(0)?.[1] ?? 0) <= members.length / 2) return undefined;

  const innerKeys = uniqueItems(members.flatMap(({ keys }) => keys));
  const isNumbered = (keys: string[]) => keys.every((key) => /^\d+$/.test(key));
  const asRows = { ids: object.keys, records: members };
  // Keys that few members share are no row labels, and turning them would fill a vast grid.
  if ((shared.at(-1)?.[1] ?? 0) < members.length) return { records: underIds(asRows) };

  // A column holds values of one kind, a record seldom does, and numbers label rows rather than columns.
  const asColumns = transposed(object.keys, members, innerKeys);
  const signs =
    Number(members.every(isOfOneKind)) - Number(asColumns.records.every(isOfOneKind)) ||
    Number(isNumbered(innerKeys)) - Number(isNumbered(object.keys));
  const isByColumn = (signs || innerKeys.length - members.length) > 0;
  return { records: underIds(isByColumn ? asColumns : asRows), isInDoubt: signs === 0 };
}

const isOfOneKind = ({ items }: JsonObject) =>
  new Set(items.map(({ kind }) => kind).filter((kind) => kind !== "null")).size <= 1;

interface Keyed {
  ids: string[];
  records: JsonObject[];
}

function transposed(names: string[], columns: JsonObject[], ids: string[]): Keyed {
  const rows = new Map<string, JsonObject>();
  columns.forEach(({ keys, items }, column) => {
    items.forEach((item, at) => {
      const row = rows.get(keys[at]) ?? { kind: "object", line: item.line, keys: [], items: [] };
      row.keys.push(names[column]);
      row.items.push(item);
      rows.set(keys[at], row);
    });
  });
  return { ids, records: [...rows.values()] };
}

const underIds = ({ ids, records }: Keyed) =>
  labelled(
    records,
    ids.map((text, at) => ({ kind: "string", line: records[at].line, text })),
  );

/** Each record with its label as a first field, unless the labels only count the rows from 0. */
function labelled(records: Json[], labels: Json[]): Json[] {
  if (labels.every((label, at) => textOf(label) === String(at))) return records;
  const isTaken = records.some((row) => isObject(row) && row.keys.includes("id"));
  return records.map((row, at) =>
    isObject(row) ? record(row.line, [isTaken ? "key" : "id", ...row.keys], [labels[at], ...row.items]) : row,
  );
}
