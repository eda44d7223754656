import * as z from "zod";
import { quote } from "../basics/wording.ts";
import { operandFrom } from "../expression/operand.ts";
import { readNumber } from "../parse/number.ts";
import { NULL_TOKENS, PLACEHOLDERS } from "../parse/words.ts";
import { TYPED_PERCENT } from "../profile/typing.ts";
import { hasForm, PLAIN_TYPES, type PlainType, plainValue } from "./plain.ts";
import type { SparkSession } from "./session.ts";
import { and, finds, fits, isBlankSql, literal, or, when } from "./sql.ts";
import { type SparkColumn, type SparkTable, withTables } from "./table.ts";

const Survey = z.object({
  filled: z.int(),
  present: z.int(),
  /** In the order of PLAIN_TYPES. */
  valid: z.array(z.int()),
  /** Numbers such as `007`, which are codes. */
  codes: z.int(),
  /** Eight digits that may be a date. */
  compact: z.int(),
  /** The first and last of the values with digits that are plain in no way. */
  odd: z.array(z.string().nullable()),
  token: z.string().nullish(),
});
type Survey = z.infer<typeof Survey>;

const listOf = (texts: ReadonlySet<string>) => `(${Array.from(texts, literal).join(", ")})`;

/** Types the columns of a CSV file by the local reader's rule, from counts of the values that read as each type. */
export async function typeTextColumns(session: SparkSession, table: SparkTable): Promise<void> {
  const columns = table.columns.filter(({ stored }) => stored === "string");
  const isPlain = or(...PLAIN_TYPES.map((type) => hasForm("cell", type)));
  const odd = when(and(finds("cell", "\\d"), `NOT ${isPlain}`), "cell");
  const query = `SELECT place, count(cell) AS filled,
  count_if(NOT ${isBlankSql("cell")} AND lower(trim(cell)) NOT IN ${listOf(PLACEHOLDERS)}) AS present,
  array(${PLAIN_TYPES.map((type) => `count(${plainValue("cell", type)})`).join(", ")}) AS valid,
  count_if(${fits("cell", " *[-+]?(?:0\\d+(?:\\.\\d+)?|\\d{19,}) *")}) AS codes,
  count_if(${fits("cell", "(?:19|20)\\d\\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\\d|3[01])")}) AS compact,
  array(min(${odd}), max(${odd})) AS odd,
  min(${when(`cell IN ${listOf(NULL_TOKENS)}`, "cell")}) AS token
FROM (SELECT posexplode(array(${columns.map(({ sql }) => sql).join(", ")})) AS (place, cell) FROM ${table.id})
GROUP BY place`;
  for (const column of columns) column.isEmpty = true;
  for (const row of await session.query("Typing the columns", withTables([table], query)))
    settle(columns[Number(row.place)], Survey.parse(row), table.read.nulls !== undefined);
}

function settle(column: SparkColumn, survey: Survey, areNullsStated: boolean): void {
  const { filled, present, valid, codes, compact, odd, token } = survey;
  const name = quote(column.name);
  column.isEmpty = filled === 0;
  if (token && !areNullsStated)
    column.fault = `${name} holds ${quote(token)}, which may stand for no value. On Spark, the plan's read.nulls must say.`;
  if (column.isTypeChosen || present === 0) return;

  const most = Math.max(...valid);
  // The narrower of two types comes first.
  const type: PlainType = PLAIN_TYPES[valid.indexOf(most)];
  const isTyped = (rows: number) => rows * 100 >= TYPED_PERCENT * present;
  if (isTyped(most) && !(codes > 0 && (type === "integer" || type === "decimal"))) column.type = type;
  const spelt = column.type === "text" && odd.find((text) => text !== null && readsLocally(text));
  if (spelt || isTyped(compact))
    column.fault ??= `${name} holds ${spelt ? quote(spelt) : "what may be dates"}, and Spark reads only plain numbers and ISO dates. Give it a type in the plan.`;
}

const readsLocally = (text: string): boolean =>
  !Number.isNaN(readNumber(text, ",")) ||
  (["decimal", "timestamp", "time"] as const).some((type) =>
    (["mdy", "dmy"] as const).some(
      (dateOrder) => operandFrom([text], { name: "", type, dateOrder }).unparsed === 0,
    ),
  );
