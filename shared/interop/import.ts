import { readDocument } from "../plan/document.ts";
import { parsePlan, type WrittenPlan } from "../plan/plan.ts";
import type { InputFile } from "../read/input.ts";
import { odcs } from "./contracts/odcs/contract.ts";
import { tableSchema } from "./contracts/table-schema/package.ts";
import { griffinJob } from "./griffin/rules.ts";
import type { Importer, ImportOptions } from "./importer.ts";

const IMPORTERS: Importer[] = [odcs, tableSchema, griffinJob];

export const importerOf = (document: unknown): Importer | undefined =>
  IMPORTERS.find(({ recognizes }) => recognizes(Object(document)));

/** What no importer knows is taken for a plan, so that its mistakes are named as a plan's. */
const ownPlan: Omit<Importer, "recognizes"> = {
  format: "Assay plan",
  translate: (document) => document as WrittenPlan,
};

/** A sound plan from a file in any format. */
export async function importPlan(
  file: InputFile,
  options: ImportOptions = {},
): Promise<{ format: string; plan: WrittenPlan }> {
  const document = await readDocument(file);
  const { format, translate } = importerOf(document) ?? ownPlan;
  const plan = await translate(document, options);
  parsePlan(plan);
  return { format, plan };
}
