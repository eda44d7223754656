import type { Suggestion } from "../../findings/detection.ts";
import type { FindingKinds, Importance, Standing } from "../../findings/vocabulary.ts";
import type { ColumnProfile, Profile } from "../../profile/profile.ts";

export interface Fault {
  suggestion?: Suggestion;
  standing?: Standing;
  /** The word of a long value that shows the fault, and what it may stand for. */
  excerpt?: readonly [found: string, meant?: string];
}

/** The faulty codes of a column. */
export type Faults = Map<number, Fault>;

export interface TableColumn {
  table: Profile;
  column: ColumnProfile;
}

export interface Inspected extends TableColumn {
  /** The codes that earlier detectors have taken. */
  taken: readonly number[];
  /** Whether an earlier detector has taken this code. */
  isTaken(code: number): boolean;
}

/** Finds one kind of fault that shows in a value. */
export interface Detector {
  kind: FindingKinds["values"];
  /** Tells it from other detectors of its kind. */
  subject?: string;
  importance: Importance;
  find(inspected: Inspected): Faults;
  /** The verb phrase of the headline, singular and plural. */
  phrase(column: ColumnProfile): readonly [string, string];
  /** A closing sentence, such as the likely cause. */
  remark?: string;
  /** The example is set beside a usual value. */
  showsUsual?: boolean;
  /** For a fault that a row may explain: those of the rows that are not explained. */
  narrow?(rows: Int32Array, where: TableColumn): Int32Array;
}

export const faultsOf = (codes: Iterable<number>, judge: (code: number) => Fault = () => ({})): Faults =>
  new Map(Array.from(codes, (code) => [code, judge(code)]));

/** The faults among a column's texts. `judge` gives nothing for a sound one. */
export function faultsAmong(
  { texts }: ColumnProfile,
  codes: Iterable<number>,
  judge: (text: string, code: number) => Fault | undefined | false,
): Faults {
  const faults: Faults = new Map();
  for (const code of codes) {
    const fault = judge(texts.at(code), code);
    if (fault) faults.set(code, fault);
  }
  return faults;
}
