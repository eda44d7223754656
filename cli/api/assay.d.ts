import type { Changes, Report } from "../../assets/schemas/report.js";

export type { Changes, Finding, Report } from "../../assets/schemas/report.js";

/** Each option is the command line's of that name. Paths are relative to the working folder. */
export interface Options {
  /** A plan or a contract, in JSON or YAML. */
  plan?: string;
  /** Which DuckDB runs the SQL. Default: the native one where it is installed. */
  engine?: "native" | "wasm";
  /** Hears what the command line says on standard error when it carries on, such as that a history has damaged records. */
  onWarning?: (message: string) => void;
}

export interface ReadOptions extends Options {
  /** The sheet of a workbook. */
  sheet?: string;
  /** Which rows the `expr` of a Griffin job marks, when that is the plan. */
  completenessExpr?: "bad" | "good";
}

export interface CheckOptions extends Omit<ReadOptions, "engine"> {
  engine?: Options["engine"] | "spark";
  /** What is passed on to `spark-sql`, such as `--master=yarn`. */
  sparkArg?: string | readonly string[];
  /** The folder whose runs this one is compared with, and added to. */
  history?: string;
  /** `false` adds nothing to the history. */
  save?: boolean;
  dataset?: string;
  /** The day, month or instant that the data stands for, such as `2026-03-01`. */
  date?: string;
  /** An earlier file to compare with row by row. */
  previous?: string;
  /** Checks every sheet of a workbook, as one delivery. */
  allTables?: boolean;
  /** Reports on this table of a delivery alone. */
  table?: string;
  /** Reports to write, each in the format of its extension. */
  out?: string | readonly string[];
  /** A CSV file for every flagged cell. */
  cells?: string;
  /** The ids of the findings to report, if not all. */
  finding?: string | readonly string[];
  /** `false` leaves every value of the file out of the result and the reports. */
  values?: boolean;
  /** A size such as `2GB`, past which columns are kept on disk. */
  memory?: string;
}

export interface DiffOptions extends Options {
  /** The columns that identify a row. Default: the plan's key, else one is proposed. */
  key?: string | readonly string[];
  /** Columns to leave out. */
  ignore?: string | readonly string[];
  /** Numbers this close are the same. */
  tolerance?: number;
  /** Reports to write: .html, .xlsx or .json. */
  out?: string | readonly string[];
  /** A CSV file for every difference. */
  cells?: string;
}

export interface FixOptions extends ReadOptions {
  /** The clean copy. */
  out: string;
  /** Takes the suggestions of this grade or better. Default: `safe`, or `none` if the plan has fixes. */
  suggestions?: "none" | "safe" | "likely";
  /** A CSV file for every change. */
  log?: string;
  /** A CSV file for the rows that were taken out. */
  removed?: string;
  /** A file for the plan with all the steps that ran. */
  savePlan?: string;
}

export interface Relationship {
  from: { table: string; columns: string[] };
  to: { table: string; columns: string[] };
  origin: "declared" | "stated" | "discovered";
  /** The rows that have every part of the key. */
  checked: number;
  /** Those of them without a parent. */
  orphans: number;
}

export interface DeliveryReport {
  version: 1;
  dataset: string;
  date: string;
  passed: boolean;
  score: number;
  tables: (Report & { table: string })[];
  relationships: Relationship[];
  skipped: { name: string; reason: string }[];
  damaged: { name: string; reason: string }[];
  missing: string[];
}

type Lacking<Other, Own> = { [Key in Exclude<keyof Other, keyof Own>]?: undefined };

/** The report on one table or, if it has `tables`, on a delivery. */
export type CheckResult =
  (Report & Lacking<DeliveryReport, Report>) | (DeliveryReport & Lacking<Report, DeliveryReport>);

export interface FixSummary {
  rows: { in: number; out: number; merged: number; removed: number };
  /** How many cells were changed. */
  cells: number;
  steps: { type: string; cells: number; rows: number; unmatched: number; error?: string }[];
  score: { before: number; after: number };
  notes: string[];
}

/** Checks a file; or several, a folder, a zip archive or an SQLite database as one delivery. A failed run resolves too. */
export function check(paths: string | readonly string[], options?: CheckOptions): Promise<CheckResult>;

/** Compares two tables row by row. */
export function diff(oldPath: string, newPath: string, options?: DiffOptions): Promise<Changes>;

/** Writes a clean copy of a file, by a plan's steps and the suggestions. */
export function fix(path: string, options: FixOptions): Promise<FixSummary>;
