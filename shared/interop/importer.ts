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
  /** The data is a table of a delivery. If the contract describes no such table, its plan is empty. */
  delivery?: {
    /** The names of the delivery's files. */
    files: readonly string[];
    /** Hears which tables the contract expects to come. */
    onExpected(names: string[]): void;
    /** Hears which table was meant, and of its keys into others, which are then no part of the plan. */
    onTable(name: string, relationships: Relationship[]): void;
  };
}

/** Another tool's way to say what a plan says. */
export interface Importer {
  format: string;
  /** Whether the document is meant to be of this format, sound or not. */
  recognizes(document: Record<string, unknown>): boolean;
  translate(document: unknown, options: ImportOptions): WrittenPlan | Promise<WrittenPlan>;
}
