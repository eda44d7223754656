import { expect, test } from "vitest";
import { deliveryPlanImport, planImport } from "../../../shared/workbench/plan-import.ts";
import { storedDelivery } from "../../../shared/workspace/deliveries.ts";
import { exportDeliveryPlan } from "../../../shared/workspace/plan-export.ts";
import { times } from "../../support/check.ts";
import { workbook } from "../../support/formats.ts";
import { named, shop } from "../../support/shop.ts";
import { newWindow, recordsIn } from "../../support/workbench.ts";

const KEY = {
  from: { table: "orders", columns: ["customer_id"] },
  to: { table: "customers", columns: ["id"] },
};
const CONTRACT = {
  apiVersion: "v3.1.0",
  kind: "DataContract",
  schema: [
    { name: "clients", physicalName: "customers", properties: [{ name: "id" }] },
    {
      name: "orders",
      properties: [{ name: "customer_id", required: true, relationships: [{ to: "clients.id" }] }],
    },
    { name: "returns", properties: [{ name: "id" }] },
  ],
};
const PACKAGE = {
  resources: [
    { name: "clients", path: "customers.csv", schema: { fields: [{ name: "id" }, { name: "name" }] } },
    {
      name: "orders",
      schema: {
        fields: [{ name: "id" }, { name: "customer_id" }, { name: "total" }],
        foreignKeys: [{ fields: "customer_id", reference: { resource: "clients", fields: "id" } }],
      },
    },
    { name: "returns", schema: { fields: [{ name: "id" }] } },
  ],
};

const fileOf = (document: object) => new File([JSON.stringify(document)], "terms.json");
const neverAsked = () => Promise.reject(new Error("asked"));

async function withShop() {
  const window = newWindow();
  window.keepFilesAtHand();
  const files = Object.entries(named(shop({ without: [4] }))).map(([name, text]) => new File([text], name));
  const deliver = () => window.deliver({ folders: [{ name: "shop 2026-01", files, inner: [] }] });
  const delivery = await deliver();
  const importing = async (file: File) =>
    window.execute(await deliveryPlanImport(file, delivery, neverAsked, window.workspace.history));
  return { ...window, delivery, deliver, importing };
}

test("a delivery's exported plan gives another workspace the same verdicts, and is undone in one step", async () => {
  const [from, to] = [await withShop(), await withShop()];
  const where = { name: "shop", date: from.delivery.date };
  const rule = {
    name: "Known",
    type: "existsIn",
    columns: ["name"],
    reference: "names",
    referenceColumns: ["name"],
  };
  await from.execute({
    type: "saveReference",
    dataset: "shop (customers)",
    file: new File(["name,n\nAda,1\n"], "names.csv"),
  });
  await from.execute({ type: "saveRule", owner: { dataset: "shop (customers)" }, rule });
  await from.execute({ type: "judgeRelationships", ...where, relationships: [KEY], judgement: "adopt" });
  const exported = await from.deliver();
  const archive = await exportDeliveryPlan(from.workspace, exported);

  const before = await recordsIn(to.store);
  await to.importing(archive);
  await to.queue.undo();
  expect(await recordsIn(to.store)).toEqual(before);
  await to.queue.redo();
  const verdictsOf = ({ tables }) => tables.map(({ report }) => [report.verdict, report.score]);
  expect(verdictsOf(await to.deliver())).toEqual(verdictsOf(exported));
  expect(verdictsOf(exported)).not.toEqual(verdictsOf(to.delivery));

  await from.importing(archive);
  const { tables } = await storedDelivery(from.workspace, where.name, where.date);
  expect([from.confirmations, tables.filter(({ isOutOfDate }) => isOutOfDate)]).toEqual([[], []]);
});

test("a plan's shared settings reach every table, and it asks before a table loses anything", async () => {
  const { importing, workspace, confirmations } = await withShop();
  await workspace.setPlan("shop (lines)", { key: ["id"] });
  await importing(fileOf({ passMark: 99, relationships: [KEY], tables: { orders: { key: ["id"] } } }));
  expect(confirmations).toMatchObject([{ consequences: ["“shop (lines)” loses its key."] }]);
  expect(await workspace.writtenPlan("shop (lines)")).toEqual({ passMark: 99 });
  expect(await workspace.writtenPlan("shop (orders)")).toEqual({
    passMark: 99,
    key: ["id"],
    relationships: [KEY],
  });
});

test.each([
  ["an ODCS contract", CONTRACT],
  ["a Data Package", PACKAGE],
])("the keys of %s are adopted, whether a delivery or its table imports it", async (_, contract) => {
  const whole = await withShop();
  const { title, notes } = await whole.importing(fileOf(contract));
  expect([title, notes[0]]).toEqual([
    "Imported “terms.json” for 2 tables",
    expect.stringContaining("“returns”"),
  ]);
  const single = await withShop();
  await single.execute(
    await planImport(fileOf(contract), (await single.open("shop (orders)")).summary, neverAsked),
  );
  for (const { deliver } of [whole, single]) {
    const { passed, relationships } = await deliver();
    expect([passed, relationships.at(-1)]).toMatchObject([false, { ...KEY, origin: "stated", orphans: 2 }]);
  }
});

test.each([{ tables: { staff: {} } }, { ...CONTRACT, schema: CONTRACT.schema.slice(2) }])(
  "a plan or contract for other tables is refused",
  async (document) => {
    await expect((await withShop()).importing(fileOf(document))).rejects.toThrow(
      "describes none of the tables",
    );
  },
);

test("a sheet that is named after its month takes its part of an earlier month's plan", async () => {
  const { deliver, workspace } = newWindow();
  const rows = [["item", "units"], ...times(25, (at) => [`item ${at}`, at])];
  const send = (month, sheet) =>
    deliver({ files: [new File([workbook({ Prices: rows, [sheet]: rows })], `stock_2026-0${month}.xlsx`)] });
  await send(1, "Jan");
  const plan = fileOf({ tables: { Jan: { passMark: 90 } } });
  expect(await deliveryPlanImport(plan, await send(2, "Feb"), neverAsked, workspace.history)).toMatchObject({
    absent: [],
    parts: [{ dataset: "stock (Jan)", plan: { passMark: 90 } }, { dataset: "stock" }],
  });
});
