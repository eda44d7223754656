import { list } from "../../basics/wording.ts";
import { demandValue, on, presentSql } from "./demands.ts";
import type { Demand, PlanDraft } from "./draft.ts";
import { type Field, textSql, valueSql } from "./field.ts";

// Keys are as in SQL: a row with a null in one is left out.

export const namesOf = (fields: readonly Field[]): string => list(fields.map(({ name }) => name));

export function keySql(fields: readonly Field[]): string {
  const values = fields.map(valueSql).join(", ");
  return fields.length > 1 ? `row(${values})` : values;
}

/** Narrows an aggregate to the rows that have the whole key. */
export const whereWhole = (fields: readonly Field[]): string =>
  `FILTER (WHERE ${fields.map(presentSql).join(" AND ")})`;

/** To the type `unique`, null would be a value. */
export function withoutCopies(fields: readonly Field[]): Demand {
  const match = fields.flatMap(({ name, synonyms }) => {
    const alike = synonyms?.filter(({ length }) => length > 1).map((texts) => texts.map(textSql).join(", "));
    return alike?.length
      ? [[name, ["a = b", ...alike.map((texts) => `a IN (${texts}) AND b IN (${texts})`)].join(" OR ")]]
      : [];
  });
  return on(fields, { type: "uniqueness", match: match.length > 0 ? Object.fromEntries(match) : undefined });
}

export function demandUnique(draft: PlanDraft, fields: readonly Field[]): void {
  const words = fields.length > 1 ? "are unique together" : "is unique";
  draft.add(`${namesOf(fields)} ${words}`, withoutCopies(fields));
}

export function demandPrimaryKey(draft: PlanDraft, fields: readonly Field[]): void {
  for (const field of fields) demandValue(draft, field);
  if (fields.length > 0) demandUnique(draft, fields);
}

export const keyName = (fields: readonly Field[], target: string): string =>
  `${namesOf(fields)} ${fields.length > 1 ? "are" : "is"} found in ${target}`;

export function demandOwnKey(draft: PlanDraft, from: readonly Field[], to: readonly Field[]): void {
  const referenceColumns = to.map(({ name }) => name);
  draft.add(keyName(from, namesOf(to)), on(from, { type: "existsIn", referenceColumns }));
}
