import { UserError } from "../basics/errors.ts";
import { quoteAll } from "../basics/wording.ts";
import type { DeliveryOptions } from "../delivery/delivery.ts";
import { DeliveryPlan, planOfTable } from "../delivery/plan.ts";
import type { Relationship } from "../history/membership.ts";
import { readDocument } from "../plan/document.ts";
import { parseOrExplain } from "../plan/mistakes.ts";
import { parsePlan } from "../plan/plan.ts";
import type { InputFile } from "../read/input.ts";
import { importerOf } from "./import.ts";
import type { ImportOptions } from "./importer.ts";

export type DeliveryPlans = Pick<DeliveryOptions, "planOf" | "planned" | "declared" | "expected"> & {
  dataset?: string;
};

/** The plans of a delivery's tables, from a plan or a contract. `files` are the names of the delivery's. */
export async function importDeliveryPlans(
  file: InputFile,
  files: readonly string[],
  options: Pick<ImportOptions, "fileNamed" | "exprSense">,
): Promise<DeliveryPlans> {
  const document = await readDocument(file);
  const importer = importerOf(document);
  if (!importer) {
    const plan = parseOrExplain(DeliveryPlan, document, "The plan");
    return {
      dataset: plan.dataset,
      planOf: async (table) => planOfTable(plan, table),
      planned: Object.keys(plan.tables ?? {}),
    };
  }

  /** What the contract says of each of the delivery's tables, in its own names. */
  const described = new Map<string, { name: string; relationships: Relationship[] }>();
  const withPlan = new Set<string>();
  let named: string[] = [];
  return {
    planned: [],
    expected: (tables) =>
      named.filter((name) => !tables.some((table) => described.get(table)?.name === name)),
    async planOf(table) {
      const onTable = (name: string, relationships: Relationship[]) =>
        described.set(table, { name, relationships });
      const plan = await importer.translate(document, {
        ...options,
        dataFileName: table,
        delivery: {
          files,
          onTable,
          onExpected: (names) => {
            named = names;
          },
        },
      });
      if (Object.keys(plan).length > 0) withPlan.add(table);
      return parsePlan(plan);
    },
    declared(tables) {
      if (!tables.some((table) => withPlan.has(table)))
        throw new UserError(
          `${file.name} describes none of the tables ${quoteAll(tables)}. Name them as it does.`,
        );
      const delivered = (name: string) => tables.find((table) => described.get(table)?.name === name) ?? name;
      return tables.flatMap((table) =>
        (described.get(table)?.relationships ?? []).map(({ from, to }) => ({
          from: { ...from, table },
          to: { ...to, table: delivered(to.table) },
        })),
      );
    },
  };
}
