import { likely, safe } from "../../findings/detection.ts";
import { foldCase, tidy } from "../../parse/words.ts";
import type { Detector } from "./fault.ts";
import { nearMissesIn } from "./near-misses.ts";
import { hasOwnPartner } from "./partners.ts";
import { isOfQuantities } from "./units.ts";

/** The usual way of writing has this many times the rows, or else neither is suggested. */
const FAR_COMMONER = 5;

const marksIn = (text: string) => text.normalize("NFD").match(/[\p{M}\p{P}]/gu)?.length ?? 0;

/** One value in two ways of writing: capitals, accents, punctuation or spaces. */
export const capitals: Detector = {
  kind: "variant",
  subject: "style",
  importance: "low",
  phrase: () => [
    "differs from a commoner one only in case or punctuation",
    "differ from commoner ones only in case or punctuation",
  ],
  find({ table, column }) {
    // The spellings of a unit are judged together.
    if (column.role === "code" && isOfQuantities(column)) return new Map();
    const misses = nearMissesIn({ table, column }).filter(
      (miss) =>
        miss.kind === "style" &&
        miss.isPlain &&
        miss.meant === tidy(miss.meant) &&
        !hasOwnPartner({ table, column }, miss),
    );
    return new Map(
      misses.map(({ code, typed, meant, rows, meantRows }) => {
        // In a short code the case may be all that tells two apart.
        const isCaseOnly =
          foldCase(typed) === foldCase(meant) && typed.length > 3 && rows * FAR_COMMONER <= meantRows;
        const keepsMarks = marksIn(meant) >= marksIn(typed);
        const suggestion = isCaseOnly ? safe(meant) : likely(keepsMarks ? meant : undefined);
        return [code, { suggestion, standing: "housekeeping" }];
      }),
    );
  },
};
