import type { ColumnProfile, Profile } from "../../profile/profile.ts";

/** The faulty codes of a column, each with the likely right value if there is one. */
export type Faults = Map<number, string | undefined>;

export interface Inspected {
  table: Profile;
  column: ColumnProfile;
  /** Whether an earlier kind of fault has taken this code. */
  isTaken(code: number): boolean;
}

/** One kind of fault that a value can have by itself. */
export interface FaultKind {
  kind: "invalid" | "placeholder" | "missing" | "format" | "variant" | "whitespace" | "garbled";
  find(inspected: Inspected): Faults;
  /** What such values do, for one and for many. */
  claim(column: ColumnProfile): readonly [string, string];
}

export const faultsOf = (codes: Iterable<number>, suggest?: (code: number) => string | undefined): Faults =>
  new Map(Array.from(codes, (code) => [code, suggest?.(code)]));
