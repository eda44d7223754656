import {
  type Exported,
  type ExportedDelivery,
  type Exporter,
  narrowed,
  narrowedDelivery,
} from "./exporter.ts";
import { byExtension } from "./extension.ts";
import { deliveryJson, jsonReport } from "./json.ts";

type Load<Value> = () => Promise<(value: Value) => Blob | Promise<Blob>>;

/** A writer may load only when it is used, and sees only what was asked for. */
const writing = (table: Load<Exported>, delivery: Load<ExportedDelivery>) => ({
  write: async (exported: Exported) => (await table())(narrowed(exported)),
  writeDelivery: async (exported: ExportedDelivery) => (await delivery())(narrowedDelivery(exported)),
});

const asText =
  <Value>(write: (value: Value) => string, extension: string) =>
  (value: Value) =>
    new Blob([extension === "md" ? withoutMarkdown(write(value)) : write(value)], { type: "text/plain" });

/** Only the file's own texts have these signs. An underscore within a word is no markup. */
const withoutMarkdown = (letter: string) =>
  letter.replace(/[\\`*[<~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_/gu, "\\$&");

export const EXPORTERS: readonly Exporter[] = [
  {
    extension: "html",
    title: "HTML report",
    about: "One page to read, forward or print",
    ...writing(
      async () => (await import("./html/report.ts")).htmlReport,
      async () => (await import("./html/delivery.ts")).deliveryHtml,
    ),
  },
  {
    extension: "xlsx",
    title: "Excel workbook",
    about: "Every flagged row, with its bad cells coloured",
    ...writing(
      async () => (await import("./excel/report.ts")).excelReport,
      async () => (await import("./excel/delivery.ts")).deliveryExcel,
    ),
  },
  {
    extension: "csv",
    title: "Flagged rows",
    about: "The same rows as plain CSV",
    needsRows: true,
    ...writing(
      async () => (await import("./rows.ts")).flaggedRowsCsv,
      async () => (await import("./rows.ts")).deliveryRowsCsv,
    ),
  },
  {
    extension: "json",
    title: "JSON",
    about: "For programs",
    ...writing(
      async () => jsonReport,
      async () => deliveryJson,
    ),
  },
  {
    extension: "xml",
    title: "JUnit XML",
    about: "For CI servers",
    ...writing(
      async () => (await import("./junit.ts")).junitReport,
      async () => (await import("./junit.ts")).deliveryJunit,
    ),
  },
  ...["md", "txt"].map((extension) => ({
    extension,
    title: "Message to the sender",
    about: "What to correct, where, and since when",
    isLetter: true,
    ...writing(
      async () => asText((await import("./letter.ts")).letterOf, extension),
      async () => asText((await import("./letter.ts")).deliveryLetter, extension),
    ),
  })),
];

export const exporterFor = (fileName: string): Exporter =>
  byExtension(
    Object.fromEntries(EXPORTERS.map((exporter) => [exporter.extension, exporter])),
    fileName,
    "report",
  );
