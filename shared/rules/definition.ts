import type * as z from "zod";
import type { Scope } from "../expression/evaluate.ts";
import type { Operand } from "../expression/operand.ts";
import type { Evidence } from "../findings/evidence.ts";
import type { Dimension } from "../findings/vocabulary.ts";
import type { Past } from "../history/past.ts";
import type { RuleOutcome } from "../scoring/outcomes.ts";
import type { Grouping } from "../table/column.ts";
import type { Aggregate, Measured } from "./aggregate.ts";
import type { Predicate } from "./predicate.ts";
import type { View } from "./view.ts";

/**
 * How a rule reads a column. `text` is as written. `time` is a date or timestamp, and `clock` also a time of day.
 * `typed` is the column's own type, and `any` the same but with invalid values as their text.
 * `alike` is as the kind of the rule's first column, and `ordered` the same, but as numbers or dates where most
 * values of all its columns are.
 */
export type ReadAs = "text" | "number" | "time" | "clock" | "typed" | "any" | "alike" | "ordered";

export interface ColumnNeeds {
  /** For each column in turn; the last holds for any further ones. */
  reads: readonly ReadAs[];
  min: number;
  max: number;
  /** What each stands for, where their order matters. */
  labels?: readonly string[];
  /** Naming none means all of the table's. */
  defaultsToAll?: boolean;
  /** The name of an object in JSON means all of its fields. */
  takesObjects?: boolean;
}

export const one = (readAs: ReadAs): ColumnNeeds => ({ reads: [readAs], min: 1, max: 1 });
export const some = (readAs: ReadAs, min = 1): ColumnNeeds => ({
  reads: [readAs],
  min,
  max: Infinity,
});
export const allUnlessNamed = (readAs: ReadAs): ColumnNeeds => ({
  ...some(readAs, 0),
  defaultsToAll: true,
});
export const pair = (reads: ReadAs[], labels: [string, string]): ColumnNeeds => ({
  reads,
  labels,
  min: 2,
  max: 2,
});
export const NO_COLUMNS: ColumnNeeds = { reads: [], min: 0, max: 0 };

/** What a rule is evaluated on. */
export interface Subject {
  /** The rule's name in the report, and what history knows it by. */
  name: string;
  id: string;
  /** The rule's columns as it names them, and as it reads them. */
  names: readonly string[];
  columns: readonly Operand[];
  /** The rows that pass the filter, less those that a null or an invalid value has settled already. Ascending. */
  rows: Int32Array;
  filter?: string;
  view: View;
  scope: Scope;
  /** This table without the filter, or else a reference table. */
  other(reference: string | undefined, filter?: string): Promise<View>;
  /** The names of the reference tables. */
  references: readonly string[];
  past: Past;
}

export interface RowVerdicts extends Pick<RuleOutcome, "scores"> {
  /** Undefined leaves the row unchecked. */
  passes(row: number): boolean | undefined;
  /**
   * The column whose value alone decides, so that the rule is evaluated once for each distinct value. No row may
   * then be left unchecked.
   */
  decidedBy?: Grouping;
  /** For rows that fail together, a number that they share. */
  groupOf?(row: number): number;
}

export interface TableVerdict extends Pick<RuleOutcome, "figure"> {
  passes: boolean;
  /** What was found instead, to follow “but”. */
  found: string;
  /** The rows at fault, where some are. */
  rows?: Int32Array;
  /** For a rule that counts things other than the table's rows, such as groups. Left out, the table counts as one. */
  counts?: { checked: number; failed: number };
  evidence?: Evidence;
}

/** What a rule depends on besides its `columns` and its `filter`. */
export interface Needs {
  /** Further columns of its table. */
  columns?: readonly string[];
  /** Expressions over its table's columns. */
  expressions?: readonly (string | undefined)[];
  /** Expressions over anything else, which may call scripts all the same. */
  otherExpressions?: readonly (string | undefined)[];
  references?: readonly (string | undefined)[];
  functions?: readonly string[];
  /** How many earlier runs. */
  runs?: number;
}

interface Description<Params> {
  type: string;
  title: string;
  /** What other tools call it. */
  synonyms?: readonly string[];
  /** When it passes, for the docs and the list of types. */
  about: string;
  dimension: Dimension;
  weight: number;
  columns: ColumnNeeds;
  params: z.ZodObject & z.ZodType<Params>;
  /** The rule is given the rows that have a null in its columns. Other rules skip them. */
  seesNulls?: boolean;
  /** For the docs: what it is limited to on Spark, if not all of it has SQL. */
  sqlLimit?: string;
  needs?(params: Params): Needs;
  /** The demand, without a full stop. The columns come quoted. */
  sentence(columns: readonly string[], params: Params): string;
}

type Evaluate<Params, Verdict> = (subject: Subject, params: Params) => Verdict | Promise<Verdict>;

/** What a predicate may depend on, besides the parameters. `now` is in milliseconds since 1970. */
interface Shape {
  columns: readonly Pick<Operand, "name" | "type">[];
  now: number;
}

/** What a verdict may depend on, besides the measurement. The view tells names and types, and may hold no rows. */
export type Judged = Pick<Subject, "id" | "names" | "filter" | "past" | "view">;

/** A `predicate` or an `aggregate` runs both here and on Spark. Code for `rows` or the `table` runs only here. */
export type RuleType<Params = unknown> = Description<Params> &
  (
    | { predicate(params: Params, shape: Shape): Predicate }
    | {
        aggregate(params: Params): Aggregate;
        judge(measured: Measured, params: Params, judged: Judged): TableVerdict;
      }
    | { rows: Evaluate<Params, RowVerdicts> }
    | { table: Evaluate<Params, TableVerdict> }
  );

export const NOTHING_TO_CHECK: TableVerdict = { passes: true, found: "", counts: { checked: 0, failed: 0 } };

export const isOnRows = (type: RuleType): boolean => "predicate" in type || "rows" in type;
export const hasSql = (type: RuleType): boolean => "predicate" in type || "aggregate" in type;

/** The plan's schema sees to it that a rule gets its own parameters. */
export const defineRule = <Params>(type: RuleType<Params>) => type as RuleType;

/** Tests each distinct value of a column once. */
export const eachValue = ({ codes, counts }: Grouping, passes: (code: number) => boolean): RowVerdicts => ({
  passes: (row) => passes(codes[row]),
  decidedBy: { codes, counts },
});

export const eachText = (column: Operand, passes: (text: string) => boolean): RowVerdicts =>
  eachValue(column, (code) => passes(column.texts.at(code)));
