import type { Claims } from "../../layers/claims.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { codesWhere } from "../../table/column.ts";
import { spanOf } from "../params.ts";
import type { WrittenRule } from "../rule.ts";
import { columnIdeas } from "./column.ts";
import { orderedPairs } from "./order.ts";

/** Rules that describe the source rather than this sample of it. `claims` has the cells that the layers find fault with. */
export function inferRules(table: Profile, claims: Claims, date: string): WrittenRule[] {
  const ofColumns = table.columns.flatMap((column) => {
    const sound = claims.sound(column);
    const study = {
      column,
      sound,
      codes: codesWhere(sound, (code) => sound.counts[code] > 0),
      rows: table.rows - sound.counts[0],
    };
    return columnIdeas(study, spanOf(date).last).map(({ says, type, ...params }) => ({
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
  return [schemaRule(table.columns), ...ofColumns, ...ofPairs].map((rule) => ({
    ...rule,
    origin: "inferred",
  }));
}

function schemaRule(columns: readonly ColumnProfile[]): WrittenRule {
  // Without values, or with too many bad ones, a column does not show its type.
  const known = columns.filter(({ present, type, leaning }) => present > 0 && type === leaning);
  const typeOf = ({ type, role }: ColumnProfile) =>
    type === "integer" && role === "measurement" ? "decimal" : type;
  return {
    name: "The columns are as expected",
    type: "expectedSchema",
    schema: Object.fromEntries(known.map((column) => [column.name, typeOf(column)])),
    ...(known.length < columns.length && { allowOthers: true }),
  };
}
