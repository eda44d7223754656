import { UserError } from "../basics/errors.ts";
import { list, quote } from "../basics/wording.ts";
import { type Exported, type Exporter, narrowed } from "./exporter.ts";

/** Each writer loads only when it is used, and sees only what was asked for. */
const writing =
  (load: () => Promise<Exporter["write"]>) =>
  async (exported: Exported): Promise<Blob> =>
    (await load())(narrowed(exported));

export const EXPORTERS: readonly Exporter[] = [
  {
    extension: "html",
    title: "HTML report",
    about: "One page to read, forward or print",
    write: writing(async () => (await import("./html/report.ts")).htmlReport),
  },
  {
    extension: "xlsx",
    title: "Excel workbook",
    about: "Every flagged row, with its bad cells coloured",
    write: writing(async () => (await import("./excel/report.ts")).excelReport),
  },
  {
    extension: "csv",
    title: "Flagged rows",
    about: "The same rows as plain CSV",
    needsRows: true,
    write: writing(async () => (await import("./rows.ts")).flaggedRowsCsv),
  },
  {
    extension: "json",
    title: "JSON",
    about: "For programs",
    write: writing(async () => (await import("./json.ts")).jsonReport),
  },
  {
    extension: "xml",
    title: "JUnit XML",
    about: "For CI servers",
    write: writing(async () => (await import("./junit.ts")).junitReport),
  },
  ...["md", "txt"].map((extension) => ({
    extension,
    title: "Message to the sender",
    about: "What to correct, where, and since when",
    isLetter: true,
    write: writing(async () => {
      const { letterOf } = await import("./letter.ts");
      return async (exported) => new Blob([letterOf(exported)], { type: "text/plain" });
    }),
  })),
];

export function exporterFor(fileName: string): Exporter {
  const exporter = EXPORTERS.find(({ extension }) => fileName.toLowerCase().endsWith(`.${extension}`));
  if (exporter) return exporter;
  const endings = list(
    EXPORTERS.map(({ extension }) => `.${extension}`),
    "or",
  );
  throw new UserError(
    `Assay cannot tell what kind of report ${quote(fileName)} should be. End its name in ${endings}.`,
  );
}
