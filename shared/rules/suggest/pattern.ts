import { groupBy, sum } from "../../basics/lists.ts";
import { escapeRegExp } from "../../basics/pattern.ts";
import { type CleanColumn, isFew, type Suggestion } from "./clean-column.ts";

const MAX_FORMS = 3;
const MAX_RUNS = 12;
const MIN_FORM_SHARE = 0.03;
/** With fewer values than this, equal lengths may be chance. */
const MIN_FOR_LENGTHS = 12;
const SAMPLED_PREFIXES = 1000;
const MAIL = String.raw`[^@\s]+@[^@\s]+\.[^@\s]+`;
const RUN = /[Xx]+|0+|./gsu;

interface Outline {
  runs: string[];
  rows: number;
}

/** A pattern for codes, phones and the like, where a few forms cover the column. */
export function patternSuggestions({ column, clean, codes, rows }: CleanColumn): Suggestion[] {
  if (column.majorityType !== "text" || (column.role !== "code" && column.role !== "identifier")) return [];
  const { texts, ofCode } = column.outlines;
  const rowsOfOutline = new Map<number, number>();
  for (const code of codes)
    rowsOfOutline.set(ofCode[code], (rowsOfOutline.get(ofCode[code]) ?? 0) + clean.counts[code]);
  const outlines: Outline[] = [...rowsOfOutline].map(([at, outlineRows]) => ({
    runs: texts.at(at).match(RUN) ?? [],
    rows: outlineRows,
  }));
  const suggestion = (pattern: string) => [{ says: "is well formed", type: "matchesPattern", pattern }];
  if (isFew(rowsOf(outlines.filter(({ runs }) => !runs.includes("@"))), rows)) return suggestion(MAIL);

  const formOf = ({ runs }: Outline) => runs.map((run) => run[0].toLowerCase()).join("");
  const forms = [...groupBy(outlines, formOf).values()].filter(
    (form) => rowsOf(form) >= MIN_FORM_SHARE * rows,
  );
  const isSimple = forms.length <= MAX_FORMS && forms.every(([{ runs }]) => runs.length <= MAX_RUNS);
  // What the layers have not found odd may be a rare form in its own right, so only the rarest are passed over.
  if (!isSimple || !isFew(10 * (rows - rowsOf(forms.flat())), rows)) return [];

  const isAscii = column.texts.bytes.every((byte) => byte < 0x80);
  const prefixes = new Set(
    Array.from(codes.subarray(0, SAMPLED_PREFIXES), (code) => column.texts.at(code).replace(/\d+$/, "")),
  );
  const isCounter = prefixes.size === 1 && !prefixes.has("");
  return suggestion(
    forms
      .map((form) => patternOf(form, { isAscii, isCounter, fixesLengths: codes.length >= MIN_FOR_LENGTHS }))
      .join("|"),
  );
}

const rowsOf = (outlines: readonly Outline[]) => sum(outlines.map(({ rows }) => rows));

function patternOf(
  form: readonly Outline[],
  traits: { isAscii: boolean; isCounter: boolean; fixesLengths: boolean },
): string {
  const pieces = form[0].runs.map((first, at) => {
    if (!/^[Xx0]/.test(first)) return escapeRegExp(first);
    const seen = form.map(({ runs }) => runs[at]);
    const isFixed = traits.fixesLengths && seen.every(({ length }) => length === first.length);
    // A number that counts up will one day need another digit.
    const mayGrow = traits.isCounter && at === form[0].runs.length - 1;
    const times = isFixed ? `{${first.length}${mayGrow ? "," : ""}}` : "+";
    return classOf(seen.join(""), traits.isAscii) + times.replace("{1}", "");
  });
  return pieces.join("");
}

function classOf(outline: string, isAscii: boolean): string {
  if (outline.startsWith("0")) return "[0-9]";
  if (!isAscii) return String.raw`[\pL\pM]`;
  return `[${outline.includes("X") ? "A-Z" : ""}${outline.includes("x") ? "a-z" : ""}]`;
}
