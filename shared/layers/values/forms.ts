import { countBy, sum } from "../../basics/lists.ts";
import { codesWhere } from "../../table/column.ts";
import { NULL } from "../../table/string-dictionary.ts";
import type { Inspected } from "./fault.ts";

/** The forms that a column's outlines take, commonest first, counting only the values that are still in question. */
export function formsOf({ column, taken }: Inspected, formOf: (outline: string) => string | undefined) {
  const { outlines, counts } = column;
  const rows = outlines.counts.slice().fill(0, NULL, NULL + 1);
  for (const code of taken) rows[outlines.ofCode[code]] -= counts[code];
  const byOutline = Array.from(rows, (used, outline) =>
    used > 0 && outlines.texts.at(outline).trim() ? formOf(outlines.texts.at(outline).trim()) : undefined,
  );
  const forms = countBy(
    codesWhere({ counts: rows }, (outline) => byOutline[outline] !== undefined),
    (outline) => byOutline[outline],
    (outline) => rows[outline],
  );
  const codesOf = (isOdd: (form: string) => boolean) => {
    const odd = byOutline.map((form) => form !== undefined && isOdd(form));
    return odd.includes(true) ? codesWhere(column, (code) => odd[outlines.ofCode[code]]) : [];
  };
  return { forms, total: sum(forms.map(([, count]) => count)), codesOf };
}
