import Big from "big.js";
import { idOf } from "../basics/id.ts";
import { difference, filter, intersect, union } from "../basics/indices.ts";
import { quote } from "../basics/wording.ts";
import type { Operand } from "../expression/operand.ts";
import { citeIn } from "../findings/cite.ts";
import { quoteCell } from "../layers/explain.ts";
import { type ColumnType, isDated, isNumeric } from "../parse/types.ts";
import { type Grouping, rowsWith, take } from "../table/column.ts";
import { oneOfEach } from "../table/combine.ts";
import { NULL } from "../table/string-dictionary.ts";
import { measure } from "./aggregate.ts";
import { typeOf } from "./catalogue/index.ts";
import type { ReadAs, RowVerdicts, Subject, TableVerdict } from "./definition.ts";
import type { Rule } from "./rule.ts";
import { verdictsOf } from "./verdicts.ts";
import { unparsedIn, type View } from "./view.ts";

export interface Evaluation
  extends Pick<RowVerdicts, "scores" | "groupOf">,
    Pick<TableVerdict, "figure" | "evidence"> {
  passes: boolean;
  checked: number;
  failed: number;
  /** The rows to flag. */
  rows: Int32Array;
  /** What a rule on the whole table found. */
  found?: string;
}

const NO_ROWS = new Int32Array(0);

export const NOT_CHECKED: Evaluation = { passes: true, checked: 0, failed: 0, rows: NO_ROWS };

/** Does what is the same for every type: nulls, invalid values, the counts and the coverage. The view is filtered already. */
export async function evaluateRule(
  rule: Rule,
  view: View,
  given: Pick<Subject, "other" | "references" | "past">,
): Promise<Evaluation> {
  const type = typeOf(rule);
  const { names, columns } = columnsOf(rule, view);

  const gappy = type.seesNulls ? [] : columns.filter(({ nulls }) => nulls > 0);
  const filled = gappy.reduce((rest, column) => difference(rest, rowsWith(column, [NULL])), view.rows);
  const rows = difference(filled, view.invalidRows());
  const subject = {
    ...given,
    name: rule.name,
    id: idOf(rule),
    names,
    columns,
    rows,
    filter: rule.filter,
    view,
    scope: view.scope,
  };
  if ("table" in type) return countTable(await type.table(subject, rule), view);
  if ("aggregate" in type)
    return countTable(type.judge(measure(type.aggregate(rule), subject), rule, subject), view);
  const verdicts =
    "rows" in type
      ? type.rows(subject, rule)
      : verdictsOf(type.predicate(rule, { columns, now: view.scope.now }), subject);
  return countRows(await verdicts, subject, rule.coverage);
}

/** A rule's columns as it names them, and as its type reads them. */
export function columnsOf(rule: Rule, view: View): Pick<Subject, "names" | "columns"> {
  const type = typeOf(rule);
  const takesAll = rule.columns.length === 0 && type.columns.defaultsToAll;
  const namesFor = (name: string) => {
    const fields = type.columns.takesObjects ? view.columnsUnder(name) : [];
    return fields.length > 0 && !view.find(name) ? fields.map((field) => field.name) : name;
  };
  const names = takesAll ? view.table.columns.map(({ name }) => name) : rule.columns.flatMap(namesFor);
  const { reads } = type.columns;
  const columns = names.map((name, at) => read(view, name, reads[Math.min(at, reads.length - 1)], names));
  return { names, columns };
}

export const meetsCoverage = (coverage: number, checked: number, failed: number): boolean =>
  Big(coverage)
    .times(checked)
    .lte(100 * (checked - failed));

function read(view: View, name: string, readAs: ReadAs, names: readonly string[]): Operand {
  if (readAs === "any") return view.read(name);
  const isQuantities = readAs === "ordered" && names.every((other) => view.quantityTypeOf(other) !== "text");
  const first = isQuantities ? view.quantityTypeOf(names[0]) : view.typeOf(names[0]);
  const alike = isNumeric(first) ? "decimal" : isDated(first) ? "timestamp" : first;
  const types: Record<typeof readAs, ColumnType | undefined> = {
    text: "text",
    number: "decimal",
    time: "timestamp",
    clock: view.column(names[0]).majorityType === "time" ? "time" : "timestamp",
    alike,
    ordered: alike,
    typed: undefined,
  };
  return view.need(name, types[readAs]);
}

function countRows(verdicts: RowVerdicts, { view, rows }: Subject, coverage: number): Evaluation {
  // By now the rule may have come to need further columns, such as those of its expression.
  const unparsed = view.invalidRows();
  const evaluation = difference(rows, unparsed);
  const { failing, unchecked } = findFailing(evaluation, verdicts);
  const checked = unparsed.length + evaluation.length - unchecked;
  const failed = unparsed.length + failing.length;
  return {
    passes: meetsCoverage(coverage, checked, failed),
    checked,
    failed,
    rows: union(unparsed, failing),
    scores: verdicts.scores,
    groupOf: verdicts.groupOf,
  };
}

function findFailing(rows: Int32Array, { passes, decidedBy }: RowVerdicts) {
  if (decidedBy) return { failing: failingByValue(rows, decidedBy, passes), unchecked: 0 };
  const failing: number[] = [];
  let unchecked = 0;
  for (let at = 0; at < rows.length; at++) {
    const verdict = passes(rows[at]);
    if (verdict === false) failing.push(rows[at]);
    else if (verdict === undefined) unchecked++;
  }
  return { failing, unchecked };
}

function failingByValue(rows: Int32Array, column: Grouping, passes: RowVerdicts["passes"]): Int32Array {
  const failed = filter(oneOfEach(rows, column).cases, (row) => !passes(row));
  return intersect(rowsWith(column, take(failed, column.codes)), rows);
}

function countTable(verdict: TableVerdict, view: View): Evaluation {
  const [{ invalidOperands }, row] = [view, view.invalidRows().at(0)];
  const column = row === undefined ? undefined : unparsedIn(invalidOperands, row);
  const invalid =
    column && row !== undefined
      ? `${quoteCell(column, row)} in ${citeIn(view.table)(row)} of ${quote(column.name)}`
      : undefined;
  return tableEvaluation(verdict, view.rows.length > 0 || view.table.rows === 0, invalid);
}

/** A table is not checked if the filter left none of its rows. An `invalid` value, in words, fails the rule. */
export function tableEvaluation(verdict: TableVerdict, isChecked: boolean, invalid?: string): Evaluation {
  const passes = verdict.passes && !invalid;
  const found = invalid ? `${invalid} is not a valid value` : verdict.found;
  return {
    passes,
    checked: Math.max(verdict.counts?.checked ?? Number(isChecked), Number(!passes)),
    failed: Math.max(verdict.counts?.failed ?? 0, Number(!passes)),
    evidence: verdict.evidence,
    rows: verdict.rows ?? NO_ROWS,
    found,
    figure: verdict.figure,
  };
}
