import { groupBy, sum, tally } from "../../basics/lists.ts";
import { codesWhere } from "../../table/column.ts";
import type { Faults, Inspected } from "./fault.ts";

const QUANTITY = /^\s*(-?[\d.,]*\d)\s*(\p{L}[\p{L}. -]*?)\s*$/u;
const QUANTITY_SHARE = 0.8;
const ONE_UNIT_SHARE = 0.9;
const MOST_UNITS = 40;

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

/**
 * In a column of quantities: one unit written in several ways. Different units are left alone.
 * Undefined if the column holds no quantities.
 */
export function otherUnitSpellings({ column, isTaken }: Inspected): Faults | undefined {
  const { outlines, texts, counts, present } = column;
  const isQuantity = Array.from(
    outlines.counts,
    (_, outline) => outlines.texts.lengthAt(outline) < 40 && QUANTITY.test(outlines.texts.at(outline)),
  );
  if (sum(outlines.counts.filter((_, outline) => isQuantity[outline])) < QUANTITY_SHARE * present)
    return undefined;
  const quantities = [];
  const spellings = new Set<string>();
  for (const code of codesWhere(column, (each) => isQuantity[outlines.ofCode[each]] && !isTaken(each))) {
    const [, amount, spelling] = QUANTITY.exec(texts.at(code)) ?? [];
    if (spelling && spellings.add(spelling).size > MOST_UNITS + present / 50) return undefined;
    if (spelling) quantities.push({ code, amount, spelling });
  }

  const faults: Faults = new Map();
  for (const own of groupBy(quantities, ({ spelling }) => unitOf(spelling)).values()) {
    const ways = tally(
      own,
      ({ spelling }) => singular(spelling),
      ({ code }) => counts[code],
    );
    const [[usual, usualRows]] = ways;
    // Where no spelling has the majority, the column has no way of writing its unit, and every cell needs one.
    const hasStandard = usualRows >= sum(ways.map(([, rows]) => rows)) / 2;
    const model = own.find(({ spelling }) => singular(spelling) === usual) ?? own[0];
    for (const { code, amount, spelling } of own) {
      if (singular(spelling) !== usual)
        faults.set(code, hasStandard ? texts.at(model.code).replace(model.amount, amount) : undefined);
      else if (!hasStandard) faults.set(code, undefined);
    }
  }
  const [[, mainRows] = ["", 0]] = tally(
    quantities,
    ({ spelling }) => unitOf(spelling),
    ({ code }) => counts[code],
  );
  const unitRows = new Map(
    tally(
      quantities,
      ({ spelling }) => unitOf(spelling),
      ({ code }) => counts[code],
    ),
  );
  for (const { code, spelling } of quantities) {
    const isStray =
      mainRows >= ONE_UNIT_SHARE * present &&
      !UNIT_OF.has(singular(spelling).toLowerCase()) &&
      (unitRows.get(unitOf(spelling)) ?? 0) < mainRows / 50;
    if (isStray) faults.set(code, undefined);
  }
  const strangers = codesWhere(
    column,
    (code) => !isQuantity[outlines.ofCode[code]] && /\d/.test(texts.at(code)) && !isTaken(code),
  );
  if (spellings.size <= MOST_UNITS)
    for (const code of strangers) if (counts[code] < 5) faults.set(code, undefined);
  return faults;
}
