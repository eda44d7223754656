import type { Claims } from "../../layers/claims.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { keyOf } from "../../profile/structure.ts";
import { codesWhere } from "../../table/column.ts";
import { NULL } from "../../table/string-dictionary.ts";
import { typeOf } from "../catalogue/index.ts";
import type { ReadAs } from "../definition.ts";
import { spanOf } from "../params.ts";
import type { WrittenRule } from "../rule.ts";
import { columnSuggestions } from "./column.ts";
import { orderedPairs } from "./order.ts";

const TYPED_READS: readonly ReadAs[] = ["number", "time", "alike", "ordered"];

/** Rules that describe the source rather than this sample of it. `claims` has the cells that the layers find fault with. */
export function inferRules(table: Profile, claims: Claims, date: string): WrittenRule[] {
  const ofColumns = table.columns.flatMap((column) => {
    const clean = claims.clean(column);
    const cleanColumn = {
      column,
      clean,
      codes: codesWhere(clean, (code) => clean.counts[code] > 0),
      rows: table.rows - clean.counts[NULL],
      isKey: keyOf(table).length === 1 && keyOf(table)[0] === column,
    };
    return columnSuggestions(cleanColumn, spanOf(date).last).map(({ says, type, ...params }) => ({
      name: `${column.name} ${says}`,
      type,
      columns: [column.name],
      ...params,
    }));
  });
  const ofPairs = orderedPairs(table.columns).map(([low, high]) => ({
    name: `${low.name} is not ${low.role === "date" ? "after" : "above"} ${high.name}`,
    type: "lessThanField",
    columns: [low.name, high.name],
    inclusive: true,
  }));
  const rules = withoutImpliedTypes([schemaRule(table.columns), ...ofColumns, ...ofPairs]);
  return rules.map((rule) => ({ ...rule, origin: "inferred" }));
}

/** A rule on numbers or dates fails a cell that is none, so `isType` would report it again. Only wholeness is more. */
function withoutImpliedTypes(rules: readonly WrittenRule[]): WrittenRule[] {
  const needsType = (rule: WrittenRule) =>
    typeOf(rule).columns.reads.some((readAs) => TYPED_READS.includes(readAs));
  const typed = new Set(rules.filter(needsType).flatMap(({ columns = [] }) => columns));
  const isImplied = ({ type, dataType, columns = [] }: WrittenRule) =>
    type === "isType" && dataType !== "integer" && typed.has(columns[0]);
  return rules.filter((rule) => !isImplied(rule));
}

function schemaRule(columns: readonly ColumnProfile[]): WrittenRule {
  // Without values, or with too many bad ones, a column does not show its type.
  const known = columns.filter(({ present, type, majorityType }) => present > 0 && type === majorityType);
  const expectedType = ({ type, role }: ColumnProfile) =>
    type === "integer" && role === "measurement" ? "decimal" : type;
  return {
    name: "The columns are as expected",
    type: "expectedSchema",
    schema: Object.fromEntries(known.map((column) => [column.name, expectedType(column)])),
    ...(known.length < columns.length && { allowOthers: true }),
  };
}
