import { requireColumn } from "../../../table/lookup.ts";
import { on, oneOf } from "../demands.ts";
import type { Demand } from "../draft.ts";
import { amongSql, asText, type Field, literalOf, nameSql, textSql } from "../field.ts";
import { keySql, namesOf, whereWhole, withoutCopies } from "../keys.ts";
import { inRe2 } from "../patterns.ts";
import type { Arguments } from "./document.ts";

/** One of the standard's library metrics, on its columns. */
export interface Metric {
  /** What it counts, such as “Nulls in id”. */
  title: string;
  /** The count, as an aggregate. */
  count: string;
  /** A rule that fails the rows that it counts. */
  none?: Demand;
  /** Such a rule that checks every row, so that its coverage is a share of the table. */
  share?: Demand;
}

/** `field` is the property that the check stands on, if it does. Gives nothing for what cannot be measured. */
type Measure = (field: Field | undefined, given: Arguments, fields: readonly Field[]) => Metric | undefined;

function countingRows(title: string, field: Field, isGood: string): Metric {
  const share = { type: "completeness", columns: [field.name], expression: isGood };
  return {
    title: `${title} in ${field.name}`,
    count: `count(*) FILTER (WHERE NOT (${isGood}))`,
    none: share,
    share,
  };
}

const withoutNull = (values: Arguments["validValues"] = []) => values.filter((value) => value !== null);

const nullValues: Measure = (field) => {
  if (!field) return undefined;
  const share = { type: "notNull", columns: [field.name] };
  return { ...countingRows("Nulls", field, `${nameSql(field.name)} IS NOT NULL`), none: share, share };
};

const missingValues: Measure = (field, { missingValues: listed = [null, ""] }) => {
  if (!field) return undefined;
  // An empty cell is read as null.
  const isNullMissing = listed.includes(null) || listed.includes("");
  const [asWritten, values] = [{ ...field, strptime: undefined }, withoutNull(listed)];
  // `N/A` is no integer, so it shows only in the text, which is what `trim` is given.
  const isListed = values.some((value) => value !== "" && !literalOf(asWritten, value))
    ? `trim(${nameSql(field.name)}) IN (${values.map((value) => textSql(String(value))).join(", ")})`
    : amongSql(asWritten, values);
  return countingRows("Missing values", field, `NOT coalesce(${isListed}, ${isNullMissing})`);
};

const invalidValues: Measure = (field, { validValues, pattern: written }) => {
  const pattern = written && inRe2(written, "javascript");
  if (!field || field.isOpaque || (written ? !pattern : !validValues)) return undefined;
  const tests = [
    validValues ? amongSql(field, withoutNull(validValues)) : [],
    pattern ? `regexp_matches(${asText(field)}, ${textSql(pattern)})` : [],
  ].flat();
  const metric = countingRows("Invalid values", field, `coalesce(${tests.join(" AND ")}, true)`);
  if (tests.length > 1) return metric;
  const matching = on([field], { type: "matchesPattern", pattern, partial: true });
  return { ...metric, none: validValues ? oneOf(field, withoutNull(validValues)) : matching };
};

const duplicateValues: Measure = (field, { properties }, fields) => {
  const key = properties?.map((name) => requireColumn(fields, name, "duplicateValues")) ?? (field && [field]);
  if (!key) return undefined;
  return {
    title: `Duplicates in ${namesOf(key)}`,
    count: `count(*) ${whereWhole(key)} - count(DISTINCT ${keySql(key)}) ${whereWhole(key)}`,
    none: withoutCopies(key),
  };
};

export const METRICS = new Map<string | undefined, Measure>(
  Object.entries({
    nullValues,
    missingValues,
    invalidValues,
    duplicateValues,
    rowCount: () => ({ title: "Row count", count: "count(*)" }),
    // The names of version 3.0.
    nullCheck: nullValues,
    validValues: invalidValues,
    duplicateCount: duplicateValues,
  }),
);
