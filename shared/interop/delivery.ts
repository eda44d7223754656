import { UserError } from "../basics/errors.ts";
import { quoteAll } from "../basics/wording.ts";
import type { DeliveryOptions } from "../delivery/delivery.ts";
import { DeliveryPlan, planOfTable } from "../delivery/plan.ts";
import type { Relationship } from "../history/membership.ts";
import { asNamedNow, type Membership } from "../history/membership.ts";
import { LAYERS } from "../layers/index.ts";
import { readDocument } from "../plan/document.ts";
import { parseOrExplain } from "../plan/mistakes.ts";
import type { WrittenPlan } from "../plan/plan.ts";
import { parsePlan } from "../plan/plan.ts";
import type { InputFile } from "../read/input.ts";
import { importerOf } from "./import.ts";
import type { DeliveryContract, DescribedTable, Importer, ImportOptions } from "./importer.ts";

export type DeliveryPlans = Pick<DeliveryOptions, "planOf" | "planned" | "declared" | "expected"> & {
  dataset?: string;
};

type Options = Pick<ImportOptions, "fileNamed" | "exprSense">;

/** The plans of a delivery's tables, from a plan or a contract. `files` are the names of the delivery's. */
export async function importDeliveryPlans(
  file: InputFile,
  files: readonly string[],
  options: Options,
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

  const contract = await contractOf(importer, document, files, options);
  // A delivery's tables are known only once they are open, each by its plan.
  const described = new Map<string, DescribedTable | undefined>();
  const among = (tables: readonly string[]) => new Map(tables.map((table) => [table, described.get(table)]));
  return {
    planned: [],
    async planOf(table) {
      described.set(table, await contract.describe(table));
      return parsePlan(described.get(table)?.plan ?? {});
    },
    expected: (tables) => absentFrom(among(tables), contract),
    declared: (tables) => relationshipsIn(among(tables), file),
  };
}

/** A plan or a contract, shared out among tables that are known already. */
interface TablePlans {
  /** Those of the tables that it speaks of, each with the relationships in which it is the child. */
  plans: Map<string, WrittenPlan>;
  /** The tables that it names besides. */
  absent: string[];
}

export async function importTablePlans(
  file: InputFile,
  { tables, renamed }: Pick<Membership, "tables" | "renamed">,
  options: Options,
): Promise<TablePlans> {
  const document = await readDocument(file);
  const importer = importerOf(document);
  const withKeys = (table: string, plan: WrittenPlan, relationships: readonly Relationship[]) => {
    const own = relationships.filter((one) => asNamedNow(one, renamed).from.table === table);
    return [table, withoutEmptyParts({ ...plan, relationships: own })] as const;
  };
  if (!importer) {
    const named = Object.keys(parseOrExplain(DeliveryPlan, document, "The plan").tables ?? {});
    const nameInPlan = (table: string) =>
      named.includes(table)
        ? table
        : (renamed.findLast(([former, name]) => name === table && named.includes(former))?.[0] ?? table);
    const absent = named.filter((name) => !tables.map(nameInPlan).includes(name));
    if (named.length > 0 && absent.length === named.length) throw describesNone(file, tables);
    // Sharing out needs no default, and a dataset keeps its plan as it was written.
    const plans = tables.map((table) => {
      const { version, ...plan } = planOfTable(document as DeliveryPlan, nameInPlan(table));
      return withKeys(table, plan, plan.relationships ?? []);
    });
    return { plans: new Map(plans), absent };
  }

  const contract = await contractOf(importer, document, [], options);
  const described: Described = new Map();
  for (const table of tables) described.set(table, await contract.describe(table));
  const relationships = relationshipsIn(described, file);
  const plans = [...described].flatMap(([table, part]) =>
    part ? [withKeys(table, part.plan, relationships)] : [],
  );
  return { plans: new Map(plans), absent: absentFrom(described, contract) };
}

const withoutEmptyParts = (plan: WrittenPlan): WrittenPlan =>
  Object.fromEntries(
    // A layer's empty settings still set it to manual.
    Object.entries(plan).filter(
      ([key, part]) =>
        key in LAYERS || (typeof part === "object" ? Object.keys(part).length > 0 : part !== undefined),
    ),
  );

/** What a contract says of each of a delivery's tables. */
type Described = Map<string, DescribedTable | undefined>;

async function contractOf(
  importer: Importer,
  document: unknown,
  files: readonly string[],
  options: Options,
): Promise<DeliveryContract> {
  const describe = async (name: string) => ({
    name,
    plan: await importer.translate(document, { ...options, dataFileName: name }),
    relationships: [],
  });
  return (await importer.forDelivery?.(document, files, options)) ?? { expected: [], describe };
}

const tableCalled = (described: Described, name: string) =>
  [...described].find(([, part]) => part?.name === name)?.[0];

const absentFrom = (described: Described, { expected }: DeliveryContract): string[] =>
  expected.filter((name) => tableCalled(described, name) === undefined);

/** The contract's keys, by the delivery's names for the tables. */
function relationshipsIn(described: Described, file: InputFile): Relationship[] {
  if (![...described.values()].some(Boolean)) throw describesNone(file, [...described.keys()]);
  return [...described].flatMap(([table, part]) =>
    (part?.relationships ?? []).map(({ from, to }) => ({
      from: { ...from, table },
      to: { ...to, table: tableCalled(described, to.table) ?? to.table },
    })),
  );
}

const describesNone = ({ name }: InputFile, tables: readonly string[]) =>
  new UserError(`${name} describes none of the tables ${quoteAll(tables)}. Name them as it does.`);
