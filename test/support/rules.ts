import type { InputFile } from "../../shared/read/input.ts";
import { type CheckOptions, checkFile, csv, fileOf, filesNamed, only, times } from "./check.ts";

type Columns = Record<string, readonly unknown[]>;

/** The columns after one called `row`, as CSV; or as JSON where there is empty text, which CSV cannot tell from null. */
export function tableOf(columns: Columns): InputFile {
  const [names, cells] = [["row", ...Object.keys(columns)], Object.values(columns)];
  const rows = times(cells[0].length, (at) => [at + 1, ...cells.map((column) => column[at])]);
  if (!cells.some((column) => column.includes(""))) return fileOf(csv(names, ...rows));
  const records = rows.map((row) => Object.fromEntries(row.map((cell, at) => [names[at], cell])));
  return fileOf(JSON.stringify(records), "data.json");
}

interface RuleOptions extends CheckOptions {
  /** The column types that a few rows would not show. */
  types?: Record<string, string>;
  /** The reference table `other`. */
  other?: Columns;
  files?: Record<string, string | object>;
}

/** Runs rules with every layer off. Each outcome comes with the rows that its finding flags. */
export async function checkRules(columns: Columns, rules: readonly object[], options: RuleOptions = {}) {
  const { types = {}, other, files = {} } = options;
  const checked = await checkFile(tableOf(columns), {
    ...options,
    services: { fileNamed: other ? async () => tableOf(other) : filesNamed(files), ...options.services },
    plan: only({
      columns: Object.fromEntries(Object.entries(types).map(([name, type]) => [name, { type }])),
      references: other && { other: "other.csv" },
      rules: rules.map((rule, at) => ({ name: `Rule ${at + 1}`, ...rule })),
      ...options.plan,
    }),
  });
  const outcomes = checked.run.summary.rules.map((outcome) => {
    const finding = checked.findings.find(({ rule }) => rule === outcome.name);
    return { ...outcome, finding, flagged: finding?.flagged ?? [] };
  });
  return { ...checked, outcomes };
}

export const checkRule = async (columns: Columns, rule: object, options?: RuleOptions) =>
  (await checkRules(columns, [rule], options)).outcomes[0];
