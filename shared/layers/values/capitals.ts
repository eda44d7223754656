import { groupBy } from "../../basics/lists.ts";
import { likely, safe } from "../../findings/detection.ts";
import { foldCase, tidy } from "../../parse/words.ts";
import { commonestCodes } from "../../table/commonest.ts";
import type { Detector, Fault, TableColumn } from "./fault.ts";
import { nearMissesIn } from "./near-misses.ts";
import { hasOwnPartner } from "./partners.ts";
import { isOfQuantities } from "./units.ts";

/** The usual way of writing has this many times the rows, or else neither is suggested. */
const FAR_COMMONER = 5;

const RARE_NAME = 10;
/** So many pairs, of values that are each in use, in a short list. */
const TWO_CASES = { pairs: 2, rows: 3, maxValues: 100 };

/** The case may be meant in `MacDonald`, in the gene `Brca1` and in the path `/srv/Data`. */
const MEANT_CASE = /\p{Lu}\p{Ll}+\p{Lu}\p{Ll}|\p{Lu}\p{Ll}+\d|^[/~]|\\|:\/\//u;

const marksIn = (text: string) => text.normalize("NFD").match(/[\p{M}\p{P}]/gu)?.length ?? 0;

const partsIn = (text: string) => text.trim().split(/[ -]+/).length;

/** Each accent with the letter that it stands on. */
const accentsOf = (text: string) =>
  text
    .toLowerCase()
    .normalize("NFD")
    .match(/\p{L}\p{M}+/gu)
    ?.join() ?? "";

/** As “Chicago SD 299” would to “Chicago Sd 299”. */
const losesAbbreviation = (typed: string, meant: string) =>
  /\p{Ll}/u.test(typed) && (typed.match(/\b[A-Z]{2,4}\b/g) ?? []).some((word) => !meant.includes(word));

/** `mW` is no `MW`, and a token such as `ab12Cd` is no `Ab12cD`. */
const areToldByCase = (...texts: string[]) =>
  texts.some((text) => /^\p{Ll}\p{Lu}\p{L}?$/u.test(text)) ||
  texts.every((text) => /^\w*\d\w*$/.test(text) && /[a-z]\d*[A-Z]/.test(text));

/** One value in two ways of writing: capitals, accents, punctuation or spaces. */
export const capitals: Detector = {
  kind: "variant",
  subject: "style",
  importance: "low",
  phrase: () => [
    "differs from a commoner one only in case, accents or punctuation",
    "differ from commoner ones only in case, accents or punctuation",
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
      [...inTwoCases({ table, column }), ...misses].map(
        ({ code, typed, meant, rows, meantRows }): [number, Fault] => {
          // Rúben and Rubén are two names, and so are Muller and Müller unless one of them is rare, or Du Bois and Dubois.
          const isOtherName =
            column.role === "name" &&
            accentsOf(typed) !== accentsOf(meant) &&
            (accentsOf(typed) !== "" || rows * RARE_NAME > meantRows);
          const isOtherCompound =
            column.role === "name" && partsIn(typed) !== partsIn(meant) && !/[^\p{L} -]/u.test(typed + meant);
          if (isOtherName || isOtherCompound) return [code, { standing: "note" }];
          // In a short code the case may be all that tells two apart.
          const isCaseOnly =
            foldCase(typed) === foldCase(meant) &&
            typed.length > 3 &&
            rows * FAR_COMMONER <= meantRows &&
            !MEANT_CASE.test(typed);
          const keepsMarks = marksIn(meant) >= marksIn(typed) && partsIn(meant) >= partsIn(typed) - 1;
          const suggestion =
            losesAbbreviation(typed, meant) || areToldByCase(typed, meant)
              ? undefined
              : isCaseOnly
                ? safe(meant)
                : likely(keepsMarks ? meant : undefined);
          return [code, { suggestion, standing: "housekeeping" }];
        },
      ),
    );
  },
};

/** Several categories in two cases come from two sources, however evenly those share the rows. */
function inTwoCases({ table, column }: TableColumn) {
  const { role, distinct, texts, counts } = column;
  const codes =
    role === "category" && distinct <= TWO_CASES.maxValues ? commonestCodes(counts, distinct) : [];
  const words = codes.filter(
    (code) =>
      counts[code] >= TWO_CASES.rows &&
      /\p{L}{4}/u.test(texts.at(code)) &&
      texts.at(code) === tidy(texts.at(code)),
  );
  const pairs = [...groupBy(words, (code) => foldCase(texts.at(code))).values()]
    .flatMap(([meantCode, ...others]) => others.map((code) => ({ code, meantCode })))
    .filter((pair) => !hasOwnPartner({ table, column }, pair));
  return (pairs.length >= TWO_CASES.pairs ? pairs : []).map(({ code, meantCode }) => ({
    code,
    typed: texts.at(code),
    rows: counts[code],
    meant: texts.at(meantCode),
    meantRows: counts[meantCode],
  }));
}
