import type { Checked } from "../check/check.ts";
import type { Report } from "../check/report.ts";

export interface Exported {
  report: Report;
  /** The run's rows, while its file is at hand. Without them, an export has each finding's examples and says so. */
  cells?: Pick<Checked, "table" | "flags">;
}

export interface Exporter {
  extension: string;
  title: string;
  write(exported: Exported): Promise<Blob>;
}
