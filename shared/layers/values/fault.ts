import type { FindingKinds } from "../../findings/vocabulary.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";

/** The faulty codes of a column, each with the likely right value if there is one. */
export type Faults = Map<number, string | undefined>;

export interface TableColumn {
  table: Profile;
  column: ColumnProfile;
}

export interface Inspected extends TableColumn {
  /** Whether an earlier kind of fault has taken this code. */
  isTaken(code: number): boolean;
}

/** One kind of fault that shows in a value without looking at the rest of its row. */
export interface FaultKind {
  kind: FindingKinds["values"];
  find(inspected: Inspected): Faults;
  /** The verb phrase of the headline, singular and plural. */
  phrase(column: ColumnProfile): readonly [string, string];
}

export const faultsOf = (codes: Iterable<number>, suggest?: (code: number) => string | undefined): Faults =>
  new Map(Array.from(codes, (code) => [code, suggest?.(code)]));
