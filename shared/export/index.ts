import { Problem } from "../basics/problem.ts";
import { list, quote } from "../basics/wording.ts";
import type { Exporter } from "./exporter.ts";

/** Each loads its libraries only when it is used. */
export const EXPORTERS: readonly Exporter[] = [
  {
    extension: "html",
    title: "HTML report",
    write: async (exported) => (await import("./html/report.ts")).htmlReport(exported),
  },
  {
    extension: "json",
    title: "JSON",
    write: async ({ report }) =>
      new Blob([`${JSON.stringify(report, null, 2)}\n`], { type: "application/json" }),
  },
];

export function exporterFor(fileName: string): Exporter {
  const exporter = EXPORTERS.find(({ extension }) => fileName.toLowerCase().endsWith(`.${extension}`));
  if (exporter) return exporter;
  const endings = list(
    EXPORTERS.map(({ extension }) => `.${extension}`),
    "or",
  );
  throw new Problem(
    `Assay cannot tell what kind of report ${quote(fileName)} should be. End its name in ${endings}.`,
  );
}
