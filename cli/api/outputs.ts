import { UserError } from "../../shared/basics/errors.ts";
import { quote } from "../../shared/basics/wording.ts";
import { deliveryCellsCsv, flaggedCellsCsv, withRows } from "../../shared/export/cells.ts";
import { deliveryWriterFor } from "../../shared/export/delivery.ts";
import type { Exported, ExportedDelivery } from "../../shared/export/exporter.ts";
import { narrowed, narrowedDelivery } from "../../shared/export/exporter.ts";
import { exporterFor } from "../../shared/export/index.ts";
import { writeFiles } from "../files.ts";
import type { Content } from "../write.ts";

import type { CheckOptions } from "./options.ts";

/** A table's run, or a delivery's. */
export type Outcome = Exported | ExportedDelivery;

/** Hears of the outcome and the files written, before the run is saved, and even if a file cannot be written. */
export type OnOutcome = (outcome: Outcome, written: readonly string[]) => Promise<void>;

const attachmentsOf = (out: readonly string[]) => [
  ...new Set(
    out.flatMap((target) => (exporterFor(target).isLetter ? target.replace(/\.\w+$/, ".xlsx") : [])),
  ),
];

/** Every file that a check will write. */
export const outputsOf = ({ out = [], cells }: CheckOptions): string[] =>
  [out, attachmentsOf(out), cells ?? []].flat();

/** Writes the files that were asked for. Gives the outcome with only what the options leave in it. */
export async function writeOutputs(
  whole: Outcome,
  options: CheckOptions,
  onOutcome?: OnOutcome,
): Promise<Outcome> {
  const { cells, out = [], finding: picked } = options;
  const findings = ("tables" in whole ? whole.tables : [whole]).flatMap(({ report }) => report.findings);
  const unknown = picked?.find((id) => !findings.some((finding) => finding.id === id));
  if (unknown !== undefined)
    throw new UserError(`This run has no finding ${quote(unknown)}. Check without --finding to see the ids.`);
  const exported = { ...whole, picked, hidesValues: !options.values };
  const shown = "tables" in exported ? narrowedDelivery(exported) : narrowed(exported);

  const written: string[] = [];
  async function write(target: string, content: Content) {
    await writeFiles({ path: target, content });
    written.push(target);
  }
  try {
    if (cells) await write(cells, cellsOf(shown));
    for (const target of out) await write(target, (await reportFor(target, exported)).stream());
    for (const target of attachmentsOf(out)) {
      const workbook = await (await import("../../shared/export/letter.ts")).letterWorkbook(shown);
      if (workbook) await write(target, workbook.stream());
    }
  } finally {
    await onOutcome?.(shown, written);
  }
  return shown;
}

const cellsOf = (outcome: Outcome) =>
  "tables" in outcome ? deliveryCellsCsv(outcome) : flaggedCellsCsv(withRows(outcome));

const reportFor = (target: string, outcome: Outcome) =>
  "tables" in outcome ? deliveryWriterFor(target)(outcome) : exporterFor(target).write(outcome);
