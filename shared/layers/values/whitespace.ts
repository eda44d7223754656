import { safe } from "../../findings/detection.ts";
import { isDated, isNumeric } from "../../parse/types.ts";
import { isBlank, trimmed } from "../../parse/words.ts";
import { rowsIn } from "../../profile/basic.ts";
import { codesByOutline } from "../../profile/outlines.ts";
import { type Detector, faultsOf } from "./fault.ts";

const STRAY_AT_ENDS = /^\s|\s$|[\u00AD\u200B\u2060\uFEFF]/;
const STRAY_WITHIN = / {2}|[\t\u00A0]/;
/** Padding on more of a column than this is how the file is laid out, if it is to one width or on nearly all. */
const [MAX_PADDED, ALL_PADDED] = [0.3, 0.95];
const MIN_FOR_HABIT = 5;

export const whitespace: Detector = {
  kind: "whitespace",
  importance: "low",
  phrase: () => ["has stray or invisible spaces", "have stray or invisible spaces"],
  find({ column }) {
    const { role, majorityType, outlines, texts, present } = column;
    if (role === "prose") return new Map();
    // Numbers and dates may hold fixed spaces by design.
    const isStray = (outline: string) =>
      STRAY_AT_ENDS.test(outline) || (majorityType === "text" && STRAY_WITHIN.test(outline));
    // A word among numbers or dates has a worse fault than its spaces.
    const isWord = (outline: string) =>
      (isNumeric(column.type) || isDated(column.type)) && !outline.includes("0");
    const codes = codesByOutline(
      outlines,
      (outline) => isStray(outline) && !isBlank(outline) && !isWord(outline),
    );
    const mend = (code: number) => trimmed(texts.at(code));
    const rowsOf = new Map(
      role === "category" && codes.length > 0
        ? texts.all().map((text, code) => [text, column.counts[code]])
        : [],
    );
    const hasTidyTwin = (code: number) => (rowsOf.get(mend(code)) ?? 0) > 0;
    const isAlike =
      new Set(codes.map((code) => texts.at(code).length)).size === 1 ||
      rowsIn(column, codes) >= ALL_PADDED * present;
    const isPadded = rowsIn(column, codes) > MAX_PADDED * present && (majorityType !== "text" || isAlike);
    // A category that always has a doubled space is still one category; with a tidy twin it is split in two.
    const isHabit = (code: number) =>
      isPadded ||
      (role === "category" && column.counts[code] >= MIN_FOR_HABIT && !STRAY_AT_ENDS.test(texts.at(code)));
    return faultsOf(
      codes.filter((code) => hasTidyTwin(code) || !isHabit(code)),
      (code) => ({ suggestion: safe(mend(code)), standing: "housekeeping" }),
    );
  },
};
