import type { Relationship } from "../history/membership.ts";
import type { WrittenPlan } from "../plan/plan.ts";
import type { FileResolver } from "../plan/rules.ts";

/** Which rows the `expr` of a Griffin job's completeness measure marks. Griffin's versions differ. */
export const EXPR_SENSES = ["bad", "good"] as const;
export type ExprSense = (typeof EXPR_SENSES)[number];

export interface ImportOptions {
  /** The name of the data's file or dataset, which picks among several tables. */
  dataFileName?: string;
  /** Finds the files that the document names, where the host can. */
  fileNamed?: FileResolver;
  exprSense?: ExprSense;
}

/** What a contract says of one table of a delivery. */
export interface DescribedTable {
  /** The contract's own name for it. */
  name: string;
  plan: WrittenPlan;
  /** Its keys into other tables, by the contract's names. They are no part of the plan. */
  relationships: Relationship[];
}

/** A contract, read for a delivery. */
export interface DeliveryContract {
  /** The tables that it expects to come. */
  expected: string[];
  /** Gives nothing if it describes no table that is named like this one. */
  describe(table: string): Promise<DescribedTable | undefined>;
}

/** Another tool's way to say what a plan says. */
export interface Importer {
  format: string;
  /** Whether the document is meant to be of this format, sound or not. */
  recognizes(document: Record<string, unknown>): boolean;
  translate(document: unknown, options: ImportOptions): WrittenPlan | Promise<WrittenPlan>;
  /** Whether its translation depends on `exprSense`. */
  needsExprSense?(document: unknown): boolean;
  /** For a format that knows keys between tables. `files` are the names of the delivery's. */
  forDelivery?(
    document: unknown,
    files: readonly string[],
    options: ImportOptions,
  ): Promise<DeliveryContract>;
}
