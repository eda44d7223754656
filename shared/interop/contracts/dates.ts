import { escapeRegExp } from "../../basics/pattern.ts";
import { outlineOf } from "../../parse/shape.ts";
import { DATE_ORDERS, readTimestamp, timeReader } from "../../parse/timestamp.ts";
import type { PlanDraft } from "./draft.ts";
import type { Notation } from "./field.ts";

export const MOMENT_NOUNS = { date: "a date", time: "a time of day", timestamp: "a date with a time" };
export type MomentType = keyof typeof MOMENT_NOUNS;

export const ZONE = String.raw`(?:Z|[+-]\d\d(?::?\d\d)?)`;

/** A piece of a date's format, with what it prints for 2013-11-24 17:38:49 UTC. */
interface Piece {
  strptime: string;
  shape: string;
  sample: string;
}

const SAMPLE_DAY = "2013-11-24";
const [SHORT, WORD] = [String.raw`\d\d?`, "[A-Za-z]"];

const DIRECTIVES = new Map(
  [
    ["%Y", String.raw`\d{4}`, "2013"],
    ["%y", String.raw`\d\d`, "13"],
    ["%m", SHORT, "11"],
    ["%b", `${WORD}{3}`, "Nov"],
    ["%B", `${WORD}+`, "November"],
    ["%d", SHORT, "24"],
    ["%j", String.raw`\d{1,3}`, "328"],
    ["%a", `${WORD}{3}`, "Sun"],
    ["%A", `${WORD}+`, "Sunday"],
    ["%H", SHORT, "17"],
    ["%I", SHORT, "05"],
    ["%p", "[AaPp][Mm]", "PM"],
    ["%M", SHORT, "38"],
    ["%S", SHORT, "49"],
    ["%f", String.raw`\d{1,6}`, "000"],
    ["%z", ZONE, "+00:00"],
    ["%%", "%", "%"],
  ].map(([strptime, shape, sample]) => [strptime, { strptime, shape, sample }]),
);

/** Java's letters. `YYYY` and `DD` mean something else there, but the standard itself writes them for year and day. */
const JAVA_LETTERS: [RegExp, string][] = [
  [/^(?:yyyy|uuuu|YYYY)$/, "%Y"],
  [/^(?:yy|uu)$/, "%y"],
  [/^MM?$/, "%m"],
  [/^MMM$/, "%b"],
  [/^MMMM$/, "%B"],
  [/^(?:dd?|DD)$/, "%d"],
  [/^E{1,3}$/, "%a"],
  [/^EEEE$/, "%A"],
  [/^HH?$/, "%H"],
  [/^hh?$/, "%I"],
  [/^a$/, "%p"],
  [/^mm?$/, "%M"],
  [/^ss?$/, "%S"],
  [/^S{1,6}$/, "%f"],
  [/^(?:X{1,3}|x{1,3}|Z{1,3})$/, "%z"],
];

const plain = (text: string): Piece => ({
  strptime: text.replaceAll("%", "%%"),
  shape: escapeRegExp(text),
  sample: text,
});

export const strptimePieces = (format: string): (Piece | undefined)[] =>
  Array.from(format.matchAll(/%.?|[^%]+/gs), ([text]) =>
    text[0] === "%" ? DIRECTIVES.get(text) : plain(text),
  );

export const javaPieces = (format: string): (Piece | undefined)[] =>
  Array.from(format.matchAll(/'([^']*)'|([A-Za-z])\2*|./gs), ([text, quoted]) => {
    if (quoted !== undefined) return plain(quoted || "'");
    if (!/^[A-SU-Za-z[\]]/.test(text)) return plain(text);
    const piece = DIRECTIVES.get(JAVA_LETTERS.find(([letters]) => letters.test(text))?.[1] ?? "");
    const isPadded = piece?.strptime === "%f" || (piece?.shape === SHORT && text.length > 1);
    return piece && isPadded ? { ...piece, shape: String.raw`\d{${text.length}}` } : piece;
  });

/** Dates in a format, if all its pieces are known. Their column gets its type where Assay reads them as they are meant. */
export function datesIn(pieces: readonly (Piece | undefined)[], draft: PlanDraft): Notation | undefined {
  if (!pieces.every((piece) => piece !== undefined)) return undefined;
  const whole = (part: keyof Piece) => pieces.map((piece) => piece[part]).join("");
  const [strptime, shape, sample] = [whole("strptime"), whole("shape"), whole("sample")];
  const type = !/%[HI]/.test(strptime) ? "date" : /%[Yymbdj]/.test(strptime) ? "timestamp" : "time";
  const written = { noun: MOMENT_NOUNS[type], shape, mustRead: true };
  if (timeReader(outlineOf(sample))) return { ...written, type };

  const orders = DATE_ORDERS.filter((order) =>
    new Date(readTimestamp(sample, order)).toJSON()?.startsWith(SAMPLE_DAY),
  );
  if (orders.length > 1) return { ...written, type };
  const [dateOrder] = orders;
  return dateOrder && draft.adopts({ dateOrder })
    ? { ...written, type, dateOrder }
    : { ...written, type: "text", strptime };
}
