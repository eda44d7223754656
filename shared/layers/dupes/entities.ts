import type { Progress } from "../../basics/progress.ts";
import type { Detection } from "../../findings/detection.ts";
import { isCoordinate } from "../../profile/kinds.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import { idsOf, isRowNumber } from "../../profile/structure.ts";
import { NULL } from "../../table/string-dictionary.ts";
import type { Context } from "../layer.ts";
import { describingColumns, isDirectory, longColumns } from "./describing.ts";
import { detectDuplicates } from "./detect.ts";
import type { Cluster } from "./fuzzy/cluster.ts";
import { duplicatesOf, matchRows } from "./fuzzy/fuzzy.ts";
import { hasOverusedId } from "./repeats.ts";
import { vetIn } from "./vet.ts";

/** More rows that are quite alike under different ids have a name that tells nothing. */
const MAX_NAMESAKES = 5;
/** It takes so many groups, and this share of them, to show that rows are meant to recur. */
const BRANCHES = { groups: 3, share: 0.8 };

/** Fuzzy duplicates, in a table whose rows describe people, firms or things, once each. `copies` are the repeated rows. */
export async function sameEntities({ table, progress }: Context, copies: ReadonlySet<number>) {
  const columns = describingColumns(table);
  const clusters = columns.length > 0 ? await matchCautiously(table, columns, progress) : [];
  const isUnreported = (row: number) => !copies.has(row) && !hasOverusedId(table, row);
  const fresh = clusters.filter(({ rows }) => rows.filter(isUnreported).length > 1);
  const found =
    fresh.length > 0 ? detectDuplicates(duplicatesOf(fresh, columns), { kind: "fuzzy", columns }) : [];
  const mayBeMeant = areBranches(table, fresh);
  const detections = found.map(
    (detection): Detection => (mayBeMeant ? { ...detection, standing: "note" } : detection),
  );
  return {
    detections,
    columns,
    copies: fresh.flatMap(({ rows }) => rows.toSorted((a, b) => a - b).slice(1)),
  };
}

/** The groups that are alike in some columns, and that the rest of the table does not tell apart. */
export async function matchCautiously(
  table: Profile,
  columns: readonly ColumnProfile[],
  progress: Progress,
  cut?: number,
): Promise<Cluster[]> {
  const isOfPlaces = isDirectory(table);
  const clusters = await matchRows(columns, progress, { cut, vet: vetIn(table, isOfPlaces) });
  return clusters.filter(({ rows }) => isOfPlaces || agreeElsewhere(table, columns, rows));
}

/** Where nearly all groups are under one very name and differ in one category, a thing has a row for each of its sorts. */
function areBranches({ columns }: Profile, clusters: readonly Cluster[]): boolean {
  const holdsMostly = (column: ColumnProfile, agrees: boolean) =>
    clusters.filter(({ rows: [a, b] }) => (column.codes[a] === column.codes[b]) === agrees).length >=
    BRANCHES.share * clusters.length;
  const name = columns.find(({ role }) => role === "name");
  return (
    clusters.length >= BRANCHES.groups &&
    name !== undefined &&
    holdsMostly(name, true) &&
    columns.some((column) => column.role === "category" && holdsMostly(column, false))
  );
}

/** Rows that differ in an amount or a description, or in several columns that were not matched, are different events. */
function agreeElsewhere(table: Profile, matched: readonly ColumnProfile[], rows: readonly number[]): boolean {
  const [a, b] = rows;
  const ids = idsOf(table);
  if (ids.some(({ codes }) => codes[a] === codes[b])) return true;
  if (rows.length > MAX_NAMESAKES && !ids.every(isRowNumber)) return false;
  const differing = table.columns.filter(
    (column) =>
      !ids.includes(column) &&
      !isCoordinate(column.kind) &&
      column.codes[a] !== column.codes[b] &&
      column.codes[a] !== NULL &&
      column.codes[b] !== NULL,
  );
  const long = longColumns(table);
  const unmatched = differing.filter((column) => !matched.includes(column));
  return (
    unmatched.length <= 1 &&
    !unmatched.some((column) => column.role === "prose" || column.role === "measurement" || long.has(column))
  );
}
