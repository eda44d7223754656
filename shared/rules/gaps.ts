import { indices } from "../basics/indices.ts";
import { memoize } from "../basics/lists.ts";
import { evaluateText } from "../expression/evaluate.ts";
import { operandFrom } from "../expression/operand.ts";
import { columnsIn, conjunctsOf } from "../expression/part.ts";
import { parseExpression } from "../expression/syntax.ts";
import { DAY, HOUR, type Interval, isoDate, isoTimestamp, shift, startOf } from "../parse/calendar.ts";
import { type ColumnType, isDated } from "../parse/types.ts";
import type { Subject } from "./definition.ts";

/** Over twenty years of hours. A gap that lasts longer counts, whatever the filter says. */
const MAX_TRIED = 200_000;

/** The first interval between those with rows that should have some: one that the filter on the date lets through. */
export async function firstGap(
  { names: [name], filter, view }: Subject,
  starts: readonly number[],
  interval: Interval,
): Promise<number | undefined> {
  const isOnDate = (columns: string[]) =>
    columns.length > 0 && columns.every((column) => view.find(column) === view.find(name));
  const type = view.typeOf(name);
  const conditions =
    filter !== undefined && isDated(type)
      ? conjunctsOf(parseExpression(filter)).filter((parts) => isOnDate(columnsIn(parts)))
      : [];

  const step = type === "date" && interval !== "hour" ? DAY : HOUR;
  const times: number[] = [];
  for (let at = 1; at < starts.length; at++) {
    const from = shift(starts[at - 1], 1, interval);
    for (let time = from; time < starts[at] && times.length < MAX_TRIED; time += step) times.push(time);
  }
  if (conditions.length === 0 || times.length === 0) return times.at(0);

  const texts = times.map((time) => (type === "date" ? isoDate(time) : isoTimestamp(time)));
  const operandAs = memoize((as: ColumnType) => operandFrom(texts, { name, type: as }));
  const scope = { ...view.scope, operand: (_: string, as: ColumnType = type) => operandAs(as) };
  let due = indices(times.length);
  for (const parts of conditions) {
    const textAt = await evaluateText(parts, scope, due);
    due = due.filter((at) => textAt(at) === "true");
    if (due.length === 0)
      return times.length < MAX_TRIED ? undefined : startOf(times[MAX_TRIED - 1], interval);
  }
  return startOf(times[due[0]], interval);
}
