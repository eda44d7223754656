import { groupBy, maxBy, sum } from "../../basics/lists.ts";
import { likely } from "../../findings/detection.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import { codesWhere } from "../../table/column.ts";
import type { StringDictionary } from "../../table/string-dictionary.ts";
import type { Fault } from "./fault.ts";
import { type Faults, faultsOf, type Inspected } from "./fault.ts";
import { isCareless } from "./near-misses.ts";

const QUANTITY = /^\s*(-?[\d.,]*\d)\s*(\p{L}[\p{L}. -]*?)\s*$/u;
const QUANTITY_SHARE = 0.8;
const ONE_UNIT_SHARE = 0.9;
const MAX_UNITS = 40;
const MAX_MISSPELT = 500;
const LONGEST_QUANTITY = 40;
const MIN_IN_USE = 5;
/** What is rare comes once in this many rows. */
const RARE = 50;

/** Each line is one unit. Plurals, capitals and full stops are folded away before a spelling is looked up. */
const SPELLINGS = [
  "oz ounce",
  "lb pound",
  "kg kilo kilogram",
  "g gr gm gram",
  "mg milligram",
  "t ton tonne",
  "l ltr liter litre",
  "ml milliliter millilitre",
  "gal gallon",
  "m meter metre",
  "cm centimeter centimetre",
  "mm millimeter millimetre",
  "km kilometer kilometre",
  "in inch inche",
  "ft foot feet",
  "mi mile",
  "yd yard",
  "sec second",
  "min minute",
  "h hr hour",
  "d day",
  "wk week",
  "mo month",
  "y yr year",
  "pc piece",
];
const UNIT_OF = new Map(
  SPELLINGS.flatMap((line) => line.split(" ").map((spelling) => [spelling, line] as const)),
);

const singular = (spelling: string) => spelling.replace(/(?<=\p{L}{2})s(?=\.?$)/iu, "");

function unitOf(spelling: string): string {
  const folded = singular(spelling).toLowerCase().split(/[. ]/)[0];
  return UNIT_OF.get(folded) ?? singular(spelling).toLowerCase().replace(/\./g, "");
}

interface Quantity {
  code: number;
  rows: number;
  amount: string;
  spelling: string;
}

const quantityOutlines = ({ outlines: { texts, counts } }: ColumnProfile) =>
  Array.from(
    counts,
    (_, outline) => texts.lengthAt(outline) < LONGEST_QUANTITY && QUANTITY.test(texts.at(outline)),
  );

export function isOfQuantities(column: ColumnProfile): boolean {
  const isQuantity = quantityOutlines(column);
  return (
    sum(column.outlines.counts.filter((_, outline) => isQuantity[outline])) >= QUANTITY_SHARE * column.present
  );
}

/**
 * In a column of quantities: one unit written in several ways, and what is no quantity or has no known unit.
 * Different units are left alone. Undefined if the column holds no quantities.
 */
export function otherUnitSpellings({ table, column, isTaken }: Inspected): Faults | undefined {
  const { outlines, texts, counts, present } = column;
  if (!isOfQuantities(column)) return undefined;
  const isQuantity = quantityOutlines(column);
  const quantities: Quantity[] = [];
  const spellings = new Set<string>();
  const maxSpellings = MAX_UNITS + Math.min(MAX_MISSPELT, present / RARE);
  for (const code of codesWhere(
    column,
    (candidate) => isQuantity[outlines.ofCode[candidate]] && !isTaken(candidate),
  )) {
    const [, amount, spelling] = QUANTITY.exec(texts.at(code)) ?? [];
    if (!spelling) continue;
    // So many different words after a number are streets or names.
    if (spellings.add(spelling).size > maxSpellings) return undefined;
    quantities.push({ code, rows: counts[code], amount, spelling });
  }

  const units = [...groupBy(quantities, ({ spelling }) => unitOf(spelling)).values()];
  const isNoQuantity = (code: number) =>
    !isQuantity[outlines.ofCode[code]] && counts[code] < MIN_IN_USE && /\d/.test(texts.at(code));
  // A scale has open ends, such as “80 or over”.
  const mayBeMeant = (): Fault => ({ standing: isCareless(table) ? undefined : "note" });
  return new Map([
    ...units.flatMap((unit) => [...misspellings(unit, texts)]),
    ...faultsOf(unknownUnits(units, present), mayBeMeant),
    ...faultsOf(spellings.size <= MAX_UNITS ? codesWhere(column, isNoQuantity) : [], mayBeMeant),
  ]);
}

const rowsOf = (quantities: readonly Quantity[]) => sum(quantities.map(({ rows }) => rows));

function misspellings(unit: readonly Quantity[], texts: StringDictionary): Faults {
  const ways = [...groupBy(unit, ({ spelling }) => singular(spelling)).values()];
  const usual = maxBy(ways, rowsOf) ?? [];
  // Where no spelling has the majority, the column has no way of writing its unit, and every cell needs one.
  if (rowsOf(usual) < rowsOf(unit) / 2) return faultsOf(unit.map(({ code }) => code));
  const [model] = usual;
  const others = ways.filter((way) => way !== usual).flat();
  return new Map(
    others.map(({ code, amount }) => [
      code,
      { suggestion: likely(texts.at(model.code).replace(model.amount, amount)) },
    ]),
  );
}

/** In a column that has but one unit, the rare words that are no unit at all. */
function unknownUnits(units: readonly Quantity[][], present: number): number[] {
  const mainRows = rowsOf(maxBy(units, rowsOf) ?? []);
  if (mainRows < ONE_UNIT_SHARE * present) return [];
  const rare = units.filter((unit) => rowsOf(unit) < mainRows / RARE).flat();
  return rare
    .filter(({ spelling }) => !UNIT_OF.has(singular(spelling).toLowerCase()))
    .map(({ code }) => code);
}
