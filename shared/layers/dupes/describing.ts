import { evenSample, indices } from "../../basics/indices.ts";
import { maxBy, sum } from "../../basics/lists.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";
import type { Role } from "../../profile/roles.ts";
import { idsOf, isRowNumber } from "../../profile/structure.ts";
import { cellAt, codesWhere } from "../../table/column.ts";
import { firstRows, groupRows } from "../../table/combine.ts";
import { NULL } from "../../table/string-dictionary.ts";
import { isAddressColumn, wordsIn } from "./fuzzy/field.ts";

// Whether a table's rows are people, firms or things, and which columns describe them.

const MIN_ROWS = 10;
/** With fewer describing columns, namesakes cannot be told from duplicates. */
const MIN_COLUMNS = 3;
/** Further columns cost time and add little evidence. */
const MAX_COLUMNS = 12;
/** The roles that describe an entity, the most distinctive first. */
const DESCRIBING: readonly Role[] = ["name", "identifier", "code", "date", "category", "year", "measurement"];
/** With fewer different names for each row, rows are events, such as orders, and not entities. */
const MIN_NAMES_PER_ROW = 0.4;
/** They are events too if in this share of them someone comes back on another date, with another amount. */
const RETURNING_SHARE = 0.2;
const SAMPLED_NAMES = 10_000;
const MIN_FILLED = 0.3;
/** In a directory, a category with so few values says where a row came from rather than what it is. */
const FEW_CATEGORIES = 20;
const SAMPLED_ROWS = 50;
/** The average length, in characters, past which a column is not compared. */
const LONGEST = { url: 40, text: 60 };

/** A list of places without ids or dates, in which addresses recur. */
export const isDirectory = (table: Profile): boolean =>
  idsOf(table).every(isRowNumber) &&
  !table.columns.some(({ role }) => role === "date" || role === "year") &&
  table.columns.some((column) => isAddressColumn(column) && column.distinct <= 0.8 * column.present);

/** None where the rows are events. */
export function describingColumns(table: Profile): ColumnProfile[] {
  const { columns, rows } = table;
  const names = columns.filter(
    ({ role, kind, present }) => role === "name" && kind !== "url" && present >= rows / 2,
  );
  const amounts = columns.filter(({ role }) => role === "measurement");
  const isOfThings = rows >= MIN_ROWS && names.length > 0 && amounts.length <= columns.length / 2;
  // What happens at an address on a day is an event.
  const isAtPlaces = names.every(isAddressColumn) && columns.some(({ role }) => role === "date");
  if (!isOfThings || isAtPlaces || areEvents(table, names)) return [];

  // A serial number differs between duplicates too, so it is no evidence.
  const isSerial = ({ role, distinct, nulls }: ColumnProfile) =>
    role === "identifier" && distinct + nulls >= rows;
  const chosen = new Set(
    columns
      .filter(
        (column) =>
          DESCRIBING.includes(column.role) &&
          column.distinct > 1 &&
          !isSerial(column) &&
          !longColumns(table).has(column),
      )
      .filter(
        (column) =>
          column.present >= MIN_FILLED * rows &&
          !(
            column.role === "name" &&
            names.slice(0, Math.max(0, names.indexOf(column))).some((other) => restates(column, other))
          ),
      )
      .sort((a, b) => DESCRIBING.indexOf(a.role) - DESCRIBING.indexOf(b.role))
      .slice(0, MAX_COLUMNS),
  );
  const isTelling = ({ role, distinct }: ColumnProfile) =>
    role !== "category" || distinct > FEW_CATEGORIES || !isDirectory(table);
  return chosen.size >= MIN_COLUMNS
    ? columns.filter((column) => chosen.has(column) && isTelling(column))
    : [];
}

/** Links to pages, and headlines, are slow to compare and alike in most of their words. */
export const longColumns = (table: Profile) =>
  table.cache.get(
    table,
    "long columns",
    () => new Set(table.columns.filter((column) => column.role === "name" && isLong(column))),
  );

function isLong(column: ColumnProfile): boolean {
  const lengths = Array.from(
    evenSample(codesWhere(column), SAMPLED_ROWS),
    (code) => column.texts.at(code).length,
  );
  return sum(lengths) > lengths.length * (column.kind === "url" ? LONGEST.url : LONGEST.text);
}

/** Two forms of one name, such as a short and an official one, are one piece of evidence. */
function restates(one: ColumnProfile, other: ColumnProfile): boolean {
  const rows = indices(Math.min(one.codes.length, SAMPLED_ROWS));
  const alike = rows.filter((row) => {
    const [a, b] = [one, other].map((column) => wordsIn(cellAt(column, row) ?? "").join(""));
    return a !== "" && b !== "" && (a.includes(b) || b.includes(a));
  });
  return alike.length >= 0.7 * rows.length;
}

/** A long table is sampled by name, so that repeats stay together. */
function areEvents({ columns }: Profile, names: readonly ColumnProfile[]): boolean {
  const { codes, distinct } = maxBy(names, (column) => column.distinct) ?? names[0];
  const step = Math.ceil(distinct / SAMPLED_NAMES);
  const rows = indices(codes.length, (row) => codes[row] % step === step - 1);
  const named = groupRows(names, rows);
  if (named.counts.length < MIN_NAMES_PER_ROW * rows.length) return true;

  const withRole = (...roles: Role[]) => columns.filter(({ role }) => roles.includes(role));
  const [dates, amounts] = [withRole("date"), withRole("measurement")];
  // Namesakes have other dates and amounts too, but share no number or address of their own.
  const personal = withRole("identifier", "code").filter((column) => column.distinct >= distinct / 2);
  const firsts = firstRows(named);
  const returning = rows.filter((row, at) => {
    const first = rows[firsts[named.codes[at]]];
    const agrees = (column: ColumnProfile) => column.codes[row] === column.codes[first];
    return (
      personal.some((column) => column.codes[row] !== NULL && agrees(column)) &&
      !dates.every(agrees) &&
      !amounts.every(agrees)
    );
  });
  return returning.length >= RETURNING_SHARE * rows.length;
}
