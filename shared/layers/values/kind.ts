import { evenSample, filter } from "../../basics/indices.ts";
import { countBy, sum } from "../../basics/lists.ts";
import { likely } from "../../findings/detection.ts";
import { rowsIn } from "../../profile/basic.ts";
import { digitsOf, isPostalCode, KINDS, type Kind } from "../../profile/kinds.ts";
import { codesByOutline } from "../../profile/outlines.ts";
import type { ColumnProfile } from "../../profile/profile.ts";
import type { Inspected } from "./fault.ts";
import { type Detector, type Faults, faultsAmong, faultsOf } from "./fault.ts";
import { formsOf } from "./forms.ts";
import { likelyMeant } from "./vocabulary.ts";

const LETTERED = ["GB", "CA", "NL"] as const;
const SAMPLED_POSTCODES = 200;

/** What stands between several addresses or numbers in one cell. */
const LIST = /\s*[,;|\n]\s*|\s+(?:\/\s+)?/;
/** A phone number is too short if this share of the others has more digits, and hardly any as few. */
const [USUAL_LENGTH, RARE_LENGTH] = [0.95, 0.01];
/** With their leading zero most British numbers have so many digits, and those of some towns one fewer. */
const BRITISH_LENGTH = 11;
/** Service lines have up to so many digits. */
const SERVICE_LENGTH = 4;
/** A value that this many rows have is a convention, such as a code that the sender has added. */
const IN_USE = 5;

/** Values that are not valid, in a column of a known kind. */
export const wrongKind: Detector = {
  kind: "invalid",
  subject: "kind",
  importance: "medium",
  showsUsual: true,
  phrase({ kind }) {
    const noun = kind ? KINDS[kind].noun : "value";
    return [`is not a valid ${noun}`, `are not valid ${noun}${noun.endsWith("s") ? "es" : "s"}`];
  },
  find(inspected) {
    const { table, column, isTaken } = inspected;
    const { kind, counts, blanks, placeholders } = column;
    if (!kind) return new Map();
    const { isValid = () => true, validOutline }: Kind = KINDS[kind];
    if (kind === "phone") return shortPhones(inspected);
    const codes = filter(
      Int32Array.from(codesByOutline(column.outlines, (outline) => !validOutline?.test(outline))),
      (code) => !isTaken(code) && !blanks.includes(code) && !placeholders.includes(code),
    );
    if (kind === "postcode") return wrongPostcodes(column, codes);
    const isListed = kind === "country" || kind === "currency" || kind === "state";
    const isPhrase = (code: number) =>
      /\S \S+ \S|^[^./@]*$/.test(column.texts.at(code).trim()) ||
      (kind === "email" && column.texts.at(code).includes("://"));
    // A column of sources or contacts may name a book or an office where there is no address.
    const hasPhrases =
      (kind === "url" || kind === "email") && rowsIn(column, codes.filter(isPhrase)) >= IN_USE;
    return faultsAmong(column, codes, (written, code) => {
      const text = written.trim();
      if (isValid(isListed ? text.toUpperCase() : text) || text.split(LIST).filter(Boolean).every(isValid))
        return undefined;
      if (!isListed) return { standing: hasPhrases && isPhrase(code) ? "note" : undefined };
      // Senders add codes of their own, and places abroad. Those are written in capitals like the rest.
      const isWellFormed = /^[A-Z\d, ]+$/.test(text);
      return (
        counts[code] < IN_USE && {
          // Any two capitals are one slip from some state or country.
          suggestion: /^[A-Z]{2}$/.test(text) ? undefined : likelyMeant({ table, column }, code),
          standing: isWellFormed ? "note" : undefined,
        }
      );
    });
  },
};

/** Where postcodes are all digits: those with too few or too many, with none, or with a sign left hanging. */
function wrongPostcodes(column: ColumnProfile, codes: Int32Array): Faults {
  const { outlines, counts } = column;
  const formOf = (code: number) =>
    outlines.texts
      .at(outlines.ofCode[code])
      .trim()
      .replace(/^(0{5})[- ]?0{4}$|\.0$/, "$1");
  const [[usual = "", rows = 0] = []] = countBy(codes, formOf, (code) => counts[code]);
  if (/X/.test(usual)) return wrongLettered(column, codes);
  if (!/^0+$/.test(usual) || rows < USUAL_LENGTH * rowsIn(column, codes)) return new Map();
  return faultsAmong(column, codes, (text, code) => {
    const form = formOf(code);
    if (form === usual) return undefined;
    if (/^0+\W$/.test(form) && form.length === usual.length + 1)
      return { suggestion: likely(text.trim().slice(0, -1)) };
    // Letters with digits are a postcode of another country, and several are those of a large place.
    const mayBeRight = /X.*0|0.*X|0{4}\W+0{4}/.test(form);
    return { standing: mayBeRight ? "note" : undefined };
  });
}

/** Where nearly all are those of one country that has letters in them. Digits alone are the postcodes of another. */
function wrongLettered(column: ColumnProfile, codes: Int32Array): Faults {
  for (const country of LETTERED) {
    const isValid = (code: number) => isPostalCode(column.texts.at(code).replace(/\s/g, ""), country);
    const sample = evenSample(codes, SAMPLED_POSTCODES);
    if (sample.filter(isValid).length < USUAL_LENGTH * sample.length) continue;
    return faultsAmong(
      column,
      codes,
      (text, code) =>
        !isValid(code) && {
          standing: /^[\d\s-]+$/.test(text) || column.counts[code] >= IN_USE ? "note" : undefined,
        },
    );
  }
  return new Map();
}

function shortPhones(inspected: Inspected): Faults {
  // Capitals at the end are dialled too.
  const { forms, total, codesOf } = formsOf(inspected, (outline) =>
    digitsOf(outline.replace(/(?<=0[-. ]?)X+$/, (keys) => "0".repeat(keys.length))),
  );
  const lengths = forms.map(([digits = "", rows]) => ({ length: digits.length, rows }));
  const shareOf = (test: (length: number) => boolean) =>
    sum(lengths.map(({ length, rows }) => (test(length) ? rows : 0))) / total;
  const usual = lengths.at(0)?.length ?? 0;
  // In most countries numbers differ in length, and there only a very short one is wrong.
  const isFixed =
    shareOf((length) => length === usual || length > usual + 1) >= USUAL_LENGTH && usual !== BRITISH_LENGTH;
  const isShort = ({ length }: string) =>
    length > SERVICE_LENGTH &&
    length < (isFixed ? usual : 6) &&
    shareOf((other) => other === length) <= Math.max(RARE_LENGTH, 2 / total);
  return faultsOf([...codesOf(isShort)].filter((code) => inspected.column.counts[code] < IN_USE));
}
