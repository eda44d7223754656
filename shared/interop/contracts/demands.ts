import { UserError } from "../../basics/errors.ts";
import { escapeRegExp } from "../../basics/pattern.ts";
import { quote } from "../../basics/wording.ts";
import { EXACT_DIGITS } from "../../parse/number.ts";
import { isNumeric } from "../../parse/types.ts";
import type { Demand, PlanDraft } from "./draft.ts";
import { amongSql, type Field, literalOf, nameSql, numberOf, type Scalar, valueSql } from "./field.ts";
import { inRe2 } from "./patterns.ts";

// What both kinds of contract demand of one column.

/** The rule for some fields, which leaves out the rows where one holds a missing value of its own. */
export function on(fields: readonly Field[], demand: Demand): Demand {
  const filter = fields.filter(({ missing }) => missing.length > 0).map(presentSql);
  return { columns: fields.map(({ name }) => name), ...demand, filter: filter.join(" AND ") || undefined };
}

export function presentSql(field: Field): string {
  const isMissing = amongSql({ ...field, strptime: undefined }, field.missing);
  return field.missing.length > 0 ? `NOT (${isMissing})` : `${nameSql(field.name)} IS NOT NULL`;
}

export const satisfying = (field: Field, expression: string): Demand =>
  on([field], { type: "satisfiesExpression", expression });

export function demandType(draft: PlanDraft, field: Field, tags: string[] = []): void {
  const { name, noun, type, shape, strptime, mustRead, missing } = field;
  const columns = [name];
  const ifPresent = field.isObject || draft.optional.has(name) || undefined;
  if (type || tags.length > 0)
    draft.columns.set(name, { type, ifPresent, tags: tags.length > 0 ? tags : undefined });
  if (shape) {
    const pattern = [shape, ...missing.map(escapeRegExp)].join("|");
    draft.add(`${name} is ${mustRead ? "written as " : ""}${noun}`, {
      type: "matchesPattern",
      columns,
      pattern,
    });
  }
  if (!mustRead) return;
  if (strptime) {
    const reads = `${nameSql(name)} IS NULL OR ${valueSql(field)} IS NOT NULL`;
    draft.add(`${name} is ${noun}`, satisfying(field, reads));
  } else if (missing.length > 0) draft.skip(`that each ${quote(name)} is on the calendar or the clock`);
  else draft.add(`${name} is ${noun}`, { type: "isType", columns, dataType: type });
}

export function demandValue(draft: PlanDraft, field: Field): void {
  const demand =
    field.missing.length > 0
      ? { type: "completeness", expression: presentSql(field) }
      : { type: field.isObject ? "anyNotNull" : "notNull" };
  draft.add(`${field.name} has a value`, { ...demand, columns: [field.name] });
}

export interface Lengths {
  minLength?: number;
  maxLength?: number;
}

export function demandLengths(draft: PlanDraft, field: Field, lengths: Lengths): void {
  for (const type of ["minLength", "maxLength"] as const) {
    if (lengths[type] === undefined) continue;
    const name = `${field.name} is ${type === "minLength" ? "long" : "short"} enough`;
    if (field.isOpaque) draft.skip(`the ${type} of ${quote(field.name)}`);
    else draft.add(name, on([field], { type, value: lengths[type] }));
  }
}

/** A pattern of XML Schema must match the whole value; one of JavaScript may match anywhere. */
export function demandPattern(
  draft: PlanDraft,
  field: Field,
  written: string,
  dialect: "xml" | "javascript",
): void {
  const pattern = inRe2(written, dialect);
  const demand = { type: "matchesPattern", pattern, partial: dialect === "javascript" };
  if (pattern === undefined) draft.skip(`the pattern of ${quote(field.name)}`);
  else draft.add(`${field.name} matches its pattern`, on([field], demand));
}

const LIMITS = {
  minimum: { words: "is at least its minimum", sign: ">=", type: "minValue" },
  maximum: { words: "is at most its maximum", sign: "<=", type: "maxValue" },
  exclusiveMinimum: { words: "is above its lower limit", sign: ">", type: undefined },
  exclusiveMaximum: { words: "is below its upper limit", sign: "<", type: undefined },
};
type Limit = keyof typeof LIMITS;
export type Limits = Partial<Record<Limit, Scalar>>;

export function demandLimits(draft: PlanDraft, field: Field, limits: Limits): void {
  for (const key of Object.keys(LIMITS) as Limit[]) {
    const [limit, { words, sign, type }] = [limits[key], LIMITS[key]];
    if (limit === undefined) continue;
    const place = `${key} of ${quote(field.name)}`;
    if (field.isOpaque || !field.type) {
      draft.skip(`the ${place}`);
      continue;
    }
    const literal = literalOf(field, limit);
    if (!literal) throw new UserError(`The ${place} must be ${field.noun}, but is ${quote(String(limit))}.`);
    const fitsDouble = isNumeric(field.type) && literal.length <= EXACT_DIGITS;
    const demand =
      type && fitsDouble
        ? on([field], { type, value: Number(literal) })
        : satisfying(field, `${valueSql(field)} ${sign} ${literal}`);
    draft.add(`${field.name} ${words}`, demand);
  }
}

export function oneOf(field: Field, values: readonly Scalar[]): Demand {
  const isListable = field.type && !field.strptime && values.length > 0;
  if (!isListable) return satisfying(field, amongSql(field, values));
  // A plan's numbers have a point, whatever the file's have.
  const listed = (value: Scalar) => (field.decimal && numberOf(value, field.decimal)) ?? value;
  return on([field], { type: "expectedValues", values: values.map(listed) });
}

export function demandOneOf(draft: PlanDraft, field: Field, values: readonly Scalar[]): void {
  if (field.isOpaque) draft.skip(`the allowed values of ${quote(field.name)}`);
  else draft.add(`${field.name} is an allowed value`, oneOf(field, values));
}
