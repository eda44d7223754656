import type { EvidenceOf } from "./evidence.ts";

export type Break = EvidenceOf<"breaks">["breaks"][number];

/** The words in which each kind of break expects a value, and the fewest premises that it has. */
const KINDS = {
  order: [/^\d.* or later$/, 1],
  bounds: [/^-?[\d,.]+ to -?[\d,.]+$/, 2],
  equation: [/^-?[\d,.]+(?: \(|$)/, 2],
  weekday: [/^the weekday of /, 1],
  month: [/^the month of /, 1],
  codePart: [/^the end of “/, 1],
  district: [/^a postcode of “/, 1],
  unknown: [/^another value$/, 1],
} as const;

export type Inference = keyof typeof KINDS;

/** How a break's expectation was inferred. Undefined if it is simply the value of other rows with the same premises. */
export const inferenceOf = ({
  expected,
  premises,
}: Pick<Break, "expected" | "premises">): Inference | undefined =>
  (Object.keys(KINDS) as Inference[]).find((kind) => {
    const [words, fewest] = KINDS[kind];
    return premises.length >= fewest && words.test(expected);
  });
