import { joined, Sql, sql } from "../../engine/sql.ts";
import { cast } from "./types.ts";

type Translation = [least: number, most: number, write: (...args: Sql[]) => Sql];

const calling =
  (name: string) =>
  (...args: Sql[]) =>
    sql`${new Sql([name])}(${args})`;
const alike = (names: string, least: number, most = least) =>
  Object.fromEntries(
    names.split(" ").map((name): [string, Translation] => [name, [least, most, calling(name)]]),
  );
const datePart = (name: string): Translation => [1, 1, (value) => calling(name)(cast(value, "timestamp"))];
const text = (value: Sql) => sql`(${value})::VARCHAR`;
const onText = (name: string): Translation => [1, 1, (value) => calling(name)(text(value))];

/** Position 0 counts as 1. */
const substring: Translation = [
  2,
  3,
  (value, start, ...length) =>
    calling("substring")(text(value), sql`CASE WHEN (${start}) = 0 THEN 1 ELSE (${start}) END`, ...length),
];

/** The functions that Griffin's SQL may call: those that both dialects read alike, and those that are translated. */
export const FUNCTIONS: Readonly<Record<string, Translation>> = {
  ...alike(
    "abs ceil floor exp sign isnan sum avg min max stddev stddev_pop variance var_pop count count_if md5 reverse",
    1,
  ),
  ...alike("pow power nullif ifnull instr contains", 2),
  ...alike("replace lpad rpad", 3),
  ...alike("round", 1, 2),
  ...alike("lag lead", 1, 3),
  ...alike("row_number rank dense_rank", 0),
  ...alike("coalesce greatest least concat_ws", 1, Infinity),
  ...Object.fromEntries(
    ["length", "lower", "upper", "trim", "ltrim", "rtrim"].map((name) => [name, onText(name)]),
  ),
  ...Object.fromEntries(
    ["year", "month", "day", "hour", "minute", "second"].map((name) => [name, datePart(name)]),
  ),
  substring,
  substr: substring,
  nvl: [2, 2, calling("coalesce")],
  startswith: [2, 2, calling("starts_with")],
  endswith: [2, 2, calling("ends_with")],
  array_contains: [2, 2, calling("list_contains")],
  if: [3, 3, (test, yes, no) => sql`(CASE WHEN ${test} THEN ${yes} ELSE ${no} END)`],
  isnull: [1, 1, (value) => sql`((${value}) IS NULL)`],
  isnotnull: [1, 1, (value) => sql`((${value}) IS NOT NULL)`],
  concat: [1, Infinity, (...args) => sql`(${joined(args.map(text), sql` || `)})`],
  size: [1, 1, (items) => sql`coalesce(len(${items}), -1)`],
  split: [2, 2, (value, pattern) => sql`string_split_regex(${text(value)}, ${pattern})`],
  regexp_like: [2, 2, (value, pattern) => sql`regexp_matches(${text(value)}, ${pattern})`],
  regexp_extract: [
    2,
    3,
    (value, pattern, group = sql`1`) => sql`regexp_extract(${text(value)}, ${pattern}, ${group})`,
  ],
  regexp_replace: [
    3,
    3,
    (value, pattern, replacement) =>
      sql`regexp_replace(${text(value)}, ${pattern}, regexp_replace(${replacement}, '\\$(\\d)', '\\\\\\1', 'g'), 'g')`,
  ],
  to_date: [1, 1, (value) => cast(value, "date")],
  to_timestamp: [1, 1, (value) => cast(value, "timestamp")],
  datediff: [2, 2, (end, start) => sql`(${cast(end, "date")} - ${cast(start, "date")})`],
  date_add: [2, 2, (day, days) => sql`(${cast(day, "date")} + (${days})::INTEGER)`],
  date_sub: [2, 2, (day, days) => sql`(${cast(day, "date")} - (${days})::INTEGER)`],
};
