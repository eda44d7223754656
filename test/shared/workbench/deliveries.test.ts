import { strToU8, zipSync } from "fflate";
import initSqlJs from "sql.js";
import { describe, expect, test } from "vitest";
import { diagramOf } from "../../../shared/delivery/diagram.ts";
import { backUp } from "../../../shared/history/backup.ts";
import {
  deliveryAfterChange,
  neighboursOf,
  relationshipsOf,
  storedDelivery,
} from "../../../shared/workspace/deliveries.ts";
import { byDelivery, collectionsOf } from "../../../shared/workspace/overview.ts";
import { exportDeliveryPlan } from "../../../shared/workspace/plan-export.ts";
import { csv, times } from "../../support/check.ts";
import { shellWith } from "../../support/command.ts";
import { workbook } from "../../support/formats.ts";
import { DEPOT_RULE, failuresIn, parcels } from "../../support/parcels.ts";
import { named, shop } from "../../support/shop.ts";
import { asDropped, newWindow, recordsIn } from "../../support/workbench.ts";

const filesOf = (tables, date = "") =>
  Object.entries(named(tables, date)).map(([name, text]) => new File([text], name));
const folder = (name, tables, ...more) => ({
  folders: [{ name, files: [...filesOf(tables), ...more], inner: [] }],
});
const held = ({ relationships }) =>
  relationships.map(({ from, to, origin, orphans }) => `${from.table}>${to.table} ${origin} ${orphans}`);
const tableOf = ({ tables }, table) => tables.find(({ name }) => name === table);
const listingsOf = async (workspace) =>
  (await collectionsOf(workspace)).map((collection, _, all) => byDelivery(collection, all));
const TOTALS = {
  name: "Totals",
  type: "aggregationComparison",
  expression: "sum(total)",
  by: ["id"],
  comparison: "eq",
  reference: "lines",
  referenceExpression: "sum(amount)",
  referenceBy: ["order_id"],
};

async function database(script: string, isLogged = false) {
  const made = new (await initSqlJs()).Database();
  made.run(script);
  return made.export().fill(isLogged ? 2 : 1, 18, 20);
}

describe("a drop", () => {
  test("of a folder is one delivery, with its orphans and what it skipped", async () => {
    const { deliver, questions } = newWindow();
    const delivery = await deliver(
      folder("shop 2026-01", shop({ without: [4] }), new File(["Hello"], "notes.pdf")),
    );
    expect(delivery).toMatchObject({
      dataset: "shop",
      date: "2026-01-01",
      passed: true,
      skipped: [{ name: "notes.pdf" }],
    });
    expect(held(delivery)).toEqual(["lines>orders discovered 0", "orders>customers discovered 2"]);
    expect(questions).toEqual([]);
  });

  test("of loose files asks once, and next month's go on in any order", async () => {
    const { deliver, questions, workspace } = newWindow({ answer: () => "Shop" });
    await deliver({ files: filesOf(shop(), "2026-01") });
    const next = await deliver({ files: filesOf(shop(), "2026-02").reverse() });
    expect(questions).toHaveLength(1);
    expect(next.dates).toEqual(["2026-01-01", "2026-02-01"]);
    expect(await workspace.history.datasets()).toEqual(["Shop (customers)", "Shop (lines)", "Shop (orders)"]);
  });

  test.each(["customers.csv", "customers_2026-01.csv"])(
    "of %s alone corrects its delivery, if the user says so",
    async (name) => {
      const { deliver, questions, workspace } = newWindow();
      await deliver(folder("shop 2026-01", shop({ without: [4] })));
      const corrected = await deliver({ files: [new File([shop().customers], name)] });
      expect(questions).toMatchObject([
        { known: ["shop"], corrected: { date: "2026-01-01" }, tables: ["customers"] },
      ]);
      expect([corrected.dates, corrected.missing, held(corrected)[1]]).toEqual([
        ["2026-01-01"],
        [],
        "orders>customers discovered 0",
      ]);
      expect(await workspace.history.datasets()).toHaveLength(3);
    },
  );

  test.each(["shop 2026-01", "shop"])(
    "of the old folder %s asks before it undoes a correction",
    async (name) => {
      const { deliver, confirmations } = newWindow();
      const old = folder(name, shop({ without: [4] }));
      for (const drop of [old, old, { files: filesOf({ customers: shop().customers }) }]) await deliver(drop);
      expect(confirmations).toEqual([]);
      await deliver(old);
      expect(confirmations).toMatchObject([
        { consequences: [expect.stringContaining("They hold “customers” from before a correction.")] },
      ]);
    },
  );

  test("of the old folder asks before it takes away a table that came later", async () => {
    const { customers, ...others } = shop();
    const { deliver, confirmations } = newWindow();
    const old = folder("shop 2026-01", others, new File([""], "customers.csv"));
    for (const drop of [old, { files: filesOf({ customers }) }, old]) await deliver(drop);
    expect(confirmations).toMatchObject([
      { consequences: [expect.stringContaining("They lack “customers”.")] },
    ]);
  });

  test("of an old file asks before it undoes its correction", async () => {
    const { drop, confirmations } = newWindow();
    await drop("orders_2026-01.csv", shop({ centOff: 110 }).orders);
    await drop("orders_2026-01_v2.csv", shop().orders);
    expect(confirmations).toEqual([]);
    await drop("orders_2026-01.csv", shop({ centOff: 110 }).orders);
    expect(confirmations).toMatchObject([
      { consequences: [expect.stringContaining("“orders_2026-01_v2.csv”")] },
    ]);
  });

  test("of a table alone mends a delivery in which its file was damaged", async () => {
    const { customers, ...others } = shop();
    const { deliver } = newWindow();
    expect((await deliver(folder("shop 2026-01", others, new File([""], "customers.csv")))).passed).toBe(
      false,
    );
    expect(await deliver({ files: filesOf({ customers }) })).toMatchObject({
      dataset: "shop",
      passed: true,
      damaged: [],
    });
  });

  test("of a table alone is no correction for another date, or if the user says not", async () => {
    const { customers } = shop();
    const window = newWindow({ answer: () => null });
    await window.deliver(folder("shop 2026-01", shop()));
    const sorted = ({ intake }, date) => intake.sort({ files: filesOf({ customers }, date) });
    for (const { parcels, files } of [
      await sorted(window, "2026-02"),

      await sorted(window),
    ])
      expect([parcels.length, files.length]).toEqual([0, 1]);
    expect(window.questions).toHaveLength(1);
  });

  test("of a table alone needs the other files to correct a delivery", async () => {
    const window = newWindow();
    await window.deliver(folder("shop 2026-01", shop()));
    const later = window.another();
    await expect(later.deliver({ files: filesOf({ customers: shop().customers }) })).rejects.toThrow(
      "without “lines.csv” and “orders.csv”",
    );
    expect(later.questions).toMatchObject([{ corrected: { closed: ["lines.csv", "orders.csv"] } }]);
  });

  test("of a table that replaces a delivery's own has mended no orphan, and leaves the delivery incomplete", async () => {
    const { deliver, checker, execute, open, workspace } = newWindow();
    const { tables } = await deliver(folder("shop 2026-01", shop({ without: [4] })));
    const dropped = asDropped("orders.csv", shop({ centOff: 101 }).orders);
    const run = await checker.check(dropped, { dataset: "shop (orders)", date: "2026-01-01" });
    await execute({ type: "addRun", run });
    expect(tableOf({ tables }, "orders").report.findings.map(({ kind }) => kind)).toContain("orphans");
    expect((await open("shop (orders)")).report.previous.gone).toEqual([]);
    expect(await storedDelivery(workspace, "shop", "2026-01-01")).toMatchObject({
      passed: false,
      missing: ["orders"],
    });
  });

  test("of loose files asks again before they join a delivery whose name was typed", async () => {
    const { deliver, questions } = newWindow({
      answer: ({ known, name }) => (known.length > 0 ? name : "shop"),
    });
    await deliver(folder("shop 2026-01", shop()));
    const other = await deliver({
      files: filesOf({ staff: shop().customers, shifts: shop().lines }, "2026-01"),
    });
    expect(questions.map(({ known }) => known)).toEqual([[], ["shop"]]);
    expect([other.dataset === "shop", other.missing]).toEqual([false, []]);
  });

  test("of a folder named only by its date asks before it joins one that shares a single table", async () => {
    const { deliver, questions } = newWindow();
    await deliver(folder("2026-01", shop()));
    await deliver(folder("2026-02", shop()));
    expect(questions).toEqual([]);
    await deliver(folder("2026-03", { customers: shop().customers, staff: shop().lines }));
    expect(questions).toHaveLength(1);
  });

  test.each([
    ["orders (1).csv", "orders (1).csv", "orders.csv"],
    ["orders_v2.csv", "orders_v2.csv", "orders.csv"],
    ["orders - Copy.csv", "orders.csv", "orders - Copy.csv"],
  ])("of a folder with %s beside orders.csv checks %s, and says so", async (name, checked, left) => {
    const delivery = await newWindow().deliver(folder("shop", shop(), new File([shop().orders], name)));
    expect(tableOf(delivery, "orders").summary.file).toBe(checked);
    expect(delivery.skipped).toEqual([{ name: left, reason: expect.stringContaining(checked) }]);
  });

  test.each([
    ["orders (1).csv", "orders (2).csv"],
    ["orders.csv", "orders.tsv"],
  ])("of a folder with %s and %s, which may be no versions, names both", async (...names) => {
    const { orders, ...others } = shop();
    const twice = folder("shop", others, ...names.map((name) => new File([orders], name)));
    await expect(newWindow().deliver(twice)).rejects.toThrow(`“${names[0]}” and “${names[1]}” both hold`);
  });

  describe("of numbered parts", () => {
    const [header, ...rows] = shop().orders.trim().split("\n");
    const partOf = (from, to) => [header, ...rows.slice(from, to)].join("\n");
    const parts = { part_1: partOf(0, 30), part_2: partOf(30, 60) };
    const namesIn = ({ tables }) => tables.map(({ name, table }) => name ?? table);

    test("in a folder is one delivery, as on the command line", async () => {
      const delivery = await newWindow().deliver(folder("export 2026-01", parts));
      const printed = await shellWith(named(parts)).json("check .");
      expect([namesIn(delivery), delivery.score]).toEqual([namesIn(printed), printed.score]);
      expect([namesIn(delivery), delivery.relationships]).toEqual([["part_1", "part_2"], []]);
    });

    test("without a folder is a series, unless they came as a delivery before", async () => {
      const { deliver, intake } = newWindow();
      expect((await intake.sort({ files: filesOf(parts) })).files).toHaveLength(2);
      await deliver(folder("export 2026-01", parts));
      expect((await deliver({ files: filesOf(parts) })).dates).toHaveLength(2);
    });

    test("counts a damaged part once, and lets it be corrected", async () => {
      const { deliver } = newWindow();
      await deliver(folder("export 2026-01", parts));
      const damaged = await deliver(folder("export 2026-02", { ...parts, part_2: "" }));
      expect([damaged.missing, damaged.damaged.length]).toEqual([[], 1]);
      const corrected = await deliver({ files: filesOf({ part_2: parts.part_2 }) });
      expect([corrected.date, corrected.damaged, namesIn(corrected)]).toEqual([
        "2026-02-01",
        [],
        ["part_1", "part_2"],
      ]);
    });

    test("knows a part that comes without the others", async () => {
      const { deliver, questions } = newWindow();
      await deliver(folder("export 2026-01", parts));
      const next = await deliver(folder("export 2026-02", { part_1: parts.part_1 }));
      expect([namesIn(next), next.missing, questions]).toEqual([["part_1"], ["part_2"], []]);
    });

    test("lets one part be corrected", async () => {
      const { deliver } = newWindow();
      await deliver(folder("export 2026-01", parts));
      const { dates, tables } = await deliver({ files: filesOf({ part_2: partOf(30, 59) }) });
      expect([dates, tables.map(({ summary }) => summary.rows)]).toEqual([["2026-01-01"], [30, 29]]);
    });
  });

  test("of files that were kept apart is not asked about again", async () => {
    const { deliver, questions, workspace } = newWindow({ answer: () => null });
    for (const month of ["2026-01", "2026-02"]) await deliver({ files: filesOf(shop(), month) });
    expect(questions).toHaveLength(1);
    expect(await workspace.history.runKeys("orders")).toHaveLength(2);
  });

  test("of several months of the same tables is a delivery for each", async () => {
    const files = [...filesOf(shop({ without: [4] }), "2026-02"), ...filesOf(shop(), "2026-01")];
    const last = await newWindow().deliver({ files });
    expect([last.date, last.dates.length, held(last)[1]]).toEqual([
      "2026-02-01",
      2,
      "orders>customers discovered 2",
    ]);
  });

  test("of loose files takes over the history of those that came alone", async () => {
    const { drop, deliver } = newWindow();
    await drop("orders_2026-01.csv", shop().orders);
    const delivery = await deliver({ files: filesOf(shop(), "2026-02") });
    expect(tableOf(delivery, "orders").report).toMatchObject({
      dataset: "orders",
      previous: { date: "2026-01-01" },
    });
  });

  test("of a folder with a new name and known tables asks whether it is the next", async () => {
    const { deliver, questions } = newWindow();
    await deliver(folder("north 2026-01", shop()));
    expect((await deliver(folder("export 2026-02", shop()))).dataset).toBe("north");
    await deliver(folder("export 2026-03", shop()));
    expect(questions).toMatchObject([{ known: ["north"], name: "export" }]);
  });

  test("of loose files asks which of two senders they are from", async () => {
    const { deliver, questions } = newWindow({ answer: ({ known, name }) => known[1] ?? name });
    for (const sender of ["north", "south"]) await deliver(folder(`${sender} 2026-01`, shop()));
    expect((await deliver({ files: filesOf(shop(), "2026-02") })).dataset).toBe("south");
    expect(questions.at(-1).known).toEqual(["north", "south"]);
  });

  test("of several months gives each the table that has a date of its own", async () => {
    const { orders, customers } = shop({ without: [4] });
    const months = ["2026-01", "2026-02"].flatMap((month) => filesOf({ orders }, month));
    const last = await newWindow().deliver({ files: [...months, ...filesOf({ customers }, "2025-12")] });
    expect([last.dates, held(last)]).toEqual([
      ["2026-01-01", "2026-02-01"],
      ["orders>customers discovered 2"],
    ]);
  });

  test("of an archive and of a database gives their tables, with the declared keys", async () => {
    const entries = Object.entries(named(shop())).map(([name, text]) => [`data/${name}`, strToU8(text)]);
    const bytes = await database(`CREATE TABLE a (id INTEGER PRIMARY KEY); CREATE TABLE b (x REFERENCES a, y);
      INSERT INTO a VALUES (1), (2); INSERT INTO b VALUES (1, 'p'), (3, 'q')`);
    const { deliver } = newWindow();
    expect(
      (await deliver({ files: [new File([zipSync(Object.fromEntries(entries))], "shop.zip")] })).tables,
    ).toHaveLength(3);
    const stored = await deliver({ files: [new File([bytes], "stock.db")] });
    expect([stored.passed, held(stored)]).toEqual([false, ["b>a declared 1"]]);
  });

  test("of a database whose log cannot be seen, or is not empty, is refused by name", async () => {
    const file = new File([await database("CREATE TABLE a (x, y); CREATE TABLE b (x, y)", true)], "stock.db");
    const { deliver } = newWindow();
    const inFolder = (...files) => deliver({ folders: [{ name: "stock", files, inner: [] }] });
    expect((await deliver({ files: [file] })).refusals).toEqual([expect.stringContaining("stock.db-wal")]);
    expect((await inFolder(file, new File(["x"], "stock.db-wal"))).refusals).toEqual([
      expect.stringContaining("stock.db-wal"),
    ]);
    expect((await inFolder(file)).tables).toHaveLength(2);
  });
});

describe("a workbook", () => {
  const counts = [["item", "units"], ...times(25, (at) => [`item ${at}`, at])];
  const prices = [["article", "price"], ...times(25, (at) => [`article ${at}`, at + 0.5])];

  test("with one table and a sheet of notes is one run", async () => {
    const notes = [
      ["Please send your questions to the warehouse."],
      ["All counts are from the last day of the month."],
    ];
    const { summary } = await newWindow().drop("stock.xlsx", workbook({ Counts: counts, Notes: notes }));
    expect([summary.dataset, summary.delivery]).toEqual(["stock", undefined]);
  });

  test("goes on with a first sheet that is named after its month, and fails when a sheet is gone", async () => {
    const { deliver } = newWindow();
    const send = (month, sheets) =>
      deliver({ files: [new File([workbook(sheets)], `stock_2026-0${month}.xlsx`)] });
    await send(1, { Jan: counts, Prices: prices });
    const second = await send(2, { Feb: counts, Prices: prices });
    expect([second.missing, tableOf(second, "Feb").summary.dataset]).toEqual([[], "stock"]);
    expect(await send(3, { Mar: counts })).toMatchObject({ passed: false, missing: ["Prices"] });
  });

  test.each([
    ["Jan", "Feb", true],
    ["Counts January 2026", "Counts February 2026", true],
    ["Lager Dez 25", "Lager Jan 26", true],
    ["2026-01", "2026-02", true],
    ["Week 4", "Week 5", true],
    ["North", "South", false],
    ["Store 12", "Store 13", false],
    ["Counts Jan", "Returns Feb", false],
  ])("takes a later sheet %s for %s next month: %s", async (before, after, isSame) => {
    const { deliver } = newWindow();
    const send = (month, sheet) =>
      deliver({
        files: [new File([workbook({ Prices: prices, [sheet]: counts })], `stock_2026-0${month}.xlsx`)],
      });
    await send(1, before);
    const second = await send(2, after);
    expect([second.missing, tableOf(second, after).summary.dataset]).toEqual(
      isSame ? [[], `stock (${before})`] : [[before], `stock (${after})`],
    );
  });

  test("keeps such a sheet's history and rules on the command line too", async () => {
    const months = ["Jan", "Feb", "Mar"];
    const rules = [{ name: "Few", type: "maxValue", columns: ["units"], value: 20 }];
    const { json } = shellWith({
      "plan.json": { tables: { Jan: { rules } } },
      ...Object.fromEntries(
        months.map((month, at) => [
          `stock_2026-0${at + 1}.xlsx`,
          workbook({ Prices: prices, [month]: counts }),
        ]),
      ),
    });
    for (const [at, month] of months.entries()) {
      const { tables, missing } = await json(
        `check stock_2026-0${at + 1}.xlsx --all-tables --history kept --plan plan.json`,
      );
      expect([missing, tables.find(({ table }) => table === month)]).toMatchObject([
        [],
        { dataset: "stock (Jan)", rules: [{ status: "failed" }] },
      ]);
    }
  });

  test.each(["stock", "Depot"])(
    "goes on with such a sheet after its dataset is renamed, in the delivery %s",
    async (name) => {
      const { deliver, execute } = newWindow();
      const send = (month, sheets) =>
        deliver({ files: [new File([workbook(sheets)], `stock_2026-0${month}.xlsx`)] });
      const { date } = await send(1, { Jan: counts, Prices: prices });
      await execute({ type: "renameDataset", dataset: "stock", name: "Counts" });
      await execute({ type: "changeDelivery", name: "stock", date, to: { name, date } });
      const second = await send(2, { Feb: counts, Prices: prices });
      expect([second.missing, tableOf(second, "Feb").summary.dataset]).toEqual([[], "Counts"]);
    },
  );
});

describe("a delivery", () => {
  async function withShop(tables = shop({ without: [4], centOff: 110 })) {
    const window = newWindow();
    window.keepFilesAtHand();
    const drop = folder("shop 2026-01", tables);
    const delivery = await window.deliver(drop);
    const dropped = { id: "orders", file: drop.folders[0].files[1] };
    return { ...window, delivery, dropped, where: { name: "shop", date: delivery.date } };
  }

  test("fails on the orphans of an adopted relationship, until that is withdrawn", async () => {
    const { execute, checkAgain, delivery, dropped, where } = await withShop();
    const outcomes = [];
    for (const judgement of ["adopt", "withdraw"]) {
      await execute({
        type: "judgeRelationships",
        ...where,
        relationships: delivery.relationships,
        judgement,
      });
      const { report, summary } = await checkAgain(dropped, "shop (orders)");
      outcomes.push([report.passed, ...held(summary.delivery)]);
    }
    expect(outcomes).toEqual([
      [false, "orders>customers stated 2"],
      [true, "orders>customers discovered 2"],
    ]);
  });

  test("drops a dismissed relationship, in later deliveries and on the command line too, until it is restored", async () => {
    const { execute, checkAgain, deliver, delivery, dropped, where, workspace } = await withShop();
    const judge = async (judgement, date) => {
      await execute({
        type: "judgeRelationships",
        ...where,
        date,
        relationships: delivery.relationships.slice(1),
        judgement,
      });
      await checkAgain(dropped, "shop (orders)");
      return storedDelivery(workspace, where.name, date);
    };
    const kindsIn = (shown) => tableOf(shown, "orders").report.findings.map(({ kind }) => kind);
    const tables = shop({ without: [4], centOff: 110 });
    const january = await judge("dismiss", where.date);
    expect(tableOf(january, "orders").report.score).toBeGreaterThan(tableOf(delivery, "orders").report.score);
    const february = await deliver(folder("shop 2026-02", tables));
    const plan = await (await exportDeliveryPlan(workspace, february)).text();
    const printed = await shellWith({ ...named(tables), "plan.json": plan }).json("check . --plan plan.json");
    expect([january, february, printed].map(held)).toEqual(times(3, () => ["lines>orders discovered 0"]));
    expect(february.dismissed).toMatchObject([{ to: { table: "customers" } }]);
    expect(kindsIn(february)).not.toContain("orphans");
    expect(held(await judge("restore", february.date))).toEqual(held(delivery));
  });

  test("lists a relationship as it was judged, before its table is checked again", async () => {
    const { execute, delivery, where, workspace } = await withShop();
    const standings = [];
    for (const judgement of ["dismiss", "restore", "adopt", "withdraw"]) {
      await execute({
        type: "judgeRelationships",
        ...where,
        relationships: delivery.relationships.slice(1),
        judgement,
      });
      standings.push(relationshipsOf(await storedDelivery(workspace, where.name, where.date))[0].standing);
    }
    expect(standings).toEqual(["dismissed", "discovered", "stated", "discovered"]);
  });

  test("is found again under a new name and date, and gives way to its latest once deleted", async () => {
    const { execute, deliver, delivery, where, workspace, confirmations } = await withShop();
    await deliver(folder("shop 2026-02", shop()));
    const to = { name: "Store", date: "2026-01-15" };
    await execute({ type: "changeDelivery", ...where, to });
    const moved = await deliveryAfterChange(workspace, delivery);
    expect(moved).toMatchObject({ dataset: "Store", date: "2026-01-15" });
    await execute({ type: "deleteDelivery", ...to });
    expect(confirmations.at(-1).question).toBe("Delete “Store” of 15 Jan 2026?");
    expect((await deliveryAfterChange(workspace, moved)).date).toBe("2026-02-01");
  });

  test.each(["2026-01-01", "2026-01-15"])(
    "that is renamed, with the date %s, gets from a backup what it lacks and no second copy",
    async (date) => {
      const { execute, deliver, store, workspace, where, delivery } = await withShop();
      const { summary, report } = tableOf(delivery, "orders");
      const findings = [report.findings[0].id];
      await execute({
        type: "decide",
        dataset: summary.dataset,
        run: summary.key,
        findings,
        status: "accepted",
      });
      await execute({ type: "saveRule", owner: { dataset: "shop (orders)" }, rule: TOTALS });
      const february = await deliver(folder("shop 2026-02", { ...shop(), notes: csv("text", "Hello") }));
      const backup = new File([await backUp(store)], "backup.assay");
      const decisions = (await workspace.history.decisions("shop (orders)")).map(({ id }) => id);
      await execute({ type: "withdraw", dataset: "shop (orders)", decisions });
      await execute({ type: "deleteRule", owner: { dataset: "shop (orders)" }, id: "Totals" });
      await execute({ type: "deleteDelivery", name: "shop", date: february.date });
      await execute({ type: "changeDelivery", ...where, to: { name: "Store", date } });

      const { notes } = await execute({ type: "restoreBackup", backup });
      expect(notes).toEqual([
        "“shop” is now called “Store”, and keeps that name.",
        expect.stringContaining("gains 1 decision"),
      ]);
      expect((await workspace.history.datasets()).sort()).toEqual(
        ["customers", "lines", "notes", "orders"].map((table) => `Store (${table})`),
      );
      const restored = await storedDelivery(workspace, "Store", date);
      const orders = tableOf(restored, "orders");
      expect(restored.dates).toEqual([date, "2026-02-01"]);
      expect(orders.plan.rules).toMatchObject([{ name: "Totals" }]);
      expect(orders.report.findings.find(({ id }) => id === findings[0]).status).toBe("accepted");
      expect((await execute({ type: "restoreBackup", backup })).status).toBe("unchanged");
    },
  );

  test("gets from a backup the relationships that it has not judged since", async () => {
    const { execute, store, workspace } = await withShop();
    const [a, b, c] = ["a", "b", "c"].map((table) => ({
      from: { table: "orders", columns: [table] },
      to: { table, columns: ["id"] },
    }));
    await workspace.setPlan("shop (orders)", { relationships: [a, b] });
    const backup = new File([await backUp(store)], "backup.assay");
    await workspace.setPlan("shop (orders)", { relationships: [c], notRelationships: [b] });
    await execute({ type: "restoreBackup", backup });
    expect(await workspace.writtenPlan("shop (orders)")).toMatchObject({
      relationships: [c, a],
      notRelationships: [b],
    });
  });

  test("keeps to a discovered relationship when most parents are gone", async () => {
    const { deliver } = await withShop(shop());
    const next = await deliver(folder("shop 2026-02", shop({ without: times(20, (at) => at + 1) })));
    expect(held(next)).toContain("orders>customers discovered 40");
  });

  test("holds a rule against the same delivery's table, and lets a query read it", async () => {
    const { execute, checkAgain, deliver, checker, dropped, workspace } = await withShop();
    await execute({ type: "saveRule", owner: { dataset: "shop (orders)" }, rule: TOTALS });
    const run = await checkAgain(dropped, "shop (orders)");
    expect(failuresIn(run)).toEqual({ Totals: 1 });
    expect((await neighboursOf(workspace, run.summary)).map(({ name }) => name)).toEqual([
      "customers",
      "lines",
    ]);
    expect(failuresIn(tableOf(await deliver(folder("shop 2026-02", shop())), "orders"))).toEqual({
      Totals: 0,
    });
    const joined = "SELECT * FROM data JOIN customers ON customer_id = customers.id";
    expect((await checker.query(dropped, "shop (orders)", run.summary.key, joined)).rows).toBe(58);
  });

  test("is not checked again while a parent's file is closed", async () => {
    const { another, dropped, store } = await withShop();
    const before = await recordsIn(store);
    await expect(another().checkAgain(dropped, "shop (orders)")).rejects.toThrow(
      "“customers.csv” is not open",
    );
    expect(await recordsIn(store)).toEqual(before);
  });

  test("fails for a table that is missing or damaged, and checks the others", async () => {
    const { deliver, workspace } = await withShop(shop());
    const next = await deliver(folder("shop 2026-02", { orders: shop().orders, lines: "%PDF-1.7" }));
    expect(next).toMatchObject({ passed: false, missing: ["customers"], damaged: [{ name: "lines.csv" }] });
    expect(tableOf(next, "orders").report.passed).toBe(true);
    expect((await listingsOf(workspace))[0]).toMatchObject({
      alone: [],
      deliveries: [{ date: "2026-02-01", passed: false }],
    });
  });

  const adopt = ({ execute, where, delivery: { relationships } }) =>
    execute({ type: "judgeRelationships", ...where, relationships, judgement: "adopt" });

  test("does not pass once the run of one of its tables is deleted", async () => {
    const { execute, workspace, delivery, where } = await withShop();
    const { dataset, key } = tableOf(delivery, "orders").summary;
    await execute({ type: "deleteRun", dataset, key });
    expect(await storedDelivery(workspace, where.name, where.date)).toMatchObject({
      passed: false,
      missing: ["orders"],
    });
    expect((await listingsOf(workspace))[0].deliveries).toMatchObject([{ passed: false }]);
  });

  test.each(["customers", "orders"])(
    "remembers its keys and tables over a month with damaged %s",
    async (table) => {
      const { deliver } = await withShop(shop());
      await deliver(folder("shop 2026-02", { ...shop(), [table]: "%PDF-1.7" }));
      const march = await deliver(folder("shop 2026-03", shop({ without: times(20, (at) => at + 1) })));
      expect(held(march)).toContain("orders>customers discovered 40");

      await deliver(folder("shop 2026-04", { ...shop(), [table]: "%PDF-1.7" }));
      const { [table]: _, ...others } = shop();
      expect((await deliver(folder("shop 2026-05", others))).missing).toEqual([table]);
    },
  );

  test("is out of date in its other tables once one is read differently", async () => {
    const { workspace, checkAgain, where } = await withShop(shop());
    await workspace.setPlan("shop (customers)", { read: { delimiter: ";" } });
    await checkAgain({ id: "customers", file: filesOf(shop())[0] }, "shop (customers)");
    const { tables } = await storedDelivery(workspace, where.name, where.date);
    expect(tables.filter(({ isOutOfDate }) => isOutOfDate).map(({ name }) => name)).toEqual([
      "lines",
      "orders",
    ]);
  });

  test("has one verdict and score in each collection that holds a table of it", async () => {
    const { workspace, delivery } = await withShop();
    await workspace.setPlan("shop (orders)", { collection: "Sales" });
    const listed = { passed: true, score: delivery.score };
    expect(await listingsOf(workspace)).toMatchObject([
      { deliveries: [{ ...listed, tables: [{ table: "orders" }] }] },
      { deliveries: [{ ...listed, tables: [{ table: "customers" }, { table: "lines" }] }] },
    ]);
  });

  test("fails when it is sent again without a table", async () => {
    const { deliver } = await withShop(shop());
    const { lines: _, ...others } = shop();
    expect(await deliver(folder("shop 2026-01", others))).toMatchObject({
      passed: false,
      missing: ["lines"],
    });
  });

  test("that was sent again is redated and deleted with its earlier revision", async () => {
    const { deliver, execute, workspace, where } = await withShop(shop({ without: [4] }));
    await deliver(folder("shop 2026-01", shop()));
    const to = { ...where, date: "2026-01-15" };
    await execute({ type: "changeDelivery", ...where, to });
    expect(await storedDelivery(workspace, where.name, where.date)).toBeUndefined();
    expect(await workspace.history.runKeys("shop (customers)")).toHaveLength(2);
    expect((await storedDelivery(workspace, to.name, to.date)).tables).toHaveLength(3);
    await execute({ type: "deleteDelivery", ...to });
    expect(await workspace.history.datasets()).toEqual([]);
  });

  test("lets an adopted relationship be withdrawn after its parent is gone", async () => {
    const window = await withShop(shop());
    await adopt(window);
    const { customers: clients, ...others } = shop();
    const { date, unheld } = await window.deliver(folder("shop 2026-02", { ...others, clients }));
    expect(unheld).toMatchObject([{ to: { table: "customers" } }]);
    await window.execute({
      type: "judgeRelationships",
      name: "shop",
      date,
      relationships: unheld,
      judgement: "withdraw",
    });
    const march = await window.deliver(folder("shop 2026-03", { ...others, clients }));
    expect([march.missing, march.unheld]).toEqual([[], []]);
  });

  test("holds an adopted relationship after a table's name has changed", async () => {
    const window = await withShop(shop());
    await adopt(window);
    const { orders: Orders, ...others } = shop({ without: [4] });
    for (const month of ["2026-02", "2026-03"]) {
      const next = await window.deliver(folder(`shop ${month}`, { ...others, Orders }));
      expect([next.missing, held(next)]).toEqual([
        [],
        ["lines>Orders stated 0", "Orders>customers stated 2"],
      ]);
    }
  });

  test("tells the names that its renaming changes, and the reverse on an undo", async () => {
    const { execute, queue, where } = await withShop();
    const { renamed } = await execute({ type: "changeDelivery", ...where, to: { ...where, name: "Store" } });
    expect(renamed).toEqual(
      ["", " (customers)", " (lines)", " (orders)"].map((table) => [`shop${table}`, `Store${table}`]),
    );
    expect((await queue.undo()).renamed).toEqual(renamed.map((names) => names.toReversed()));
    expect((await queue.redo()).renamed).toEqual(renamed);
  });

  test("is renamed, redated and deleted whole, and each can be undone", async () => {
    const { execute, queue, store, workspace, deliver, where } = await withShop();
    const before = await recordsIn(store);
    const to = { name: "Store", date: "2026-01-15" };
    await execute({ type: "changeDelivery", ...where, to });
    expect((await storedDelivery(workspace, to.name, to.date)).tables[0].summary.dataset).toBe(
      "Store (customers)",
    );
    expect((await deliver(folder("shop 2026-02", shop()))).dates).toEqual(["2026-01-15", "2026-02-01"]);
    await execute({ type: "deleteDelivery", ...to });
    expect(await storedDelivery(workspace, to.name, to.date)).toBeUndefined();
    for (const _ of times(3, String)) await queue.undo();
    expect(await recordsIn(store)).toEqual(before);
  });

  test("has a plan that gives its verdict and scores on the command line, after rules and decisions", async () => {
    const { execute, checkAgain, delivery, dropped, where, workspace } = await withShop();
    await execute({ type: "saveRule", owner: { dataset: "shop (orders)" }, rule: TOTALS });
    await execute({
      type: "judgeRelationships",
      ...where,
      relationships: delivery.relationships.slice(1),
      judgement: "adopt",
    });
    const { report, summary } = await checkAgain(dropped, "shop (orders)");
    const { id } = report.findings.find(({ kind }) => kind === "orphans");
    await execute({
      type: "decide",
      dataset: summary.dataset,
      run: summary.key,
      findings: [id],
      status: "accepted",
    });
    const shown = await storedDelivery(workspace, where.name, where.date);
    const plan = await (await exportDeliveryPlan(workspace, shown)).text();
    const { json } = shellWith({ ...named(shop({ without: [4], centOff: 110 })), "plan.json": plan });
    expect(
      await json("check customers.csv orders.csv lines.csv --plan plan.json --date 2026-01"),
    ).toMatchObject({
      passed: false,
      score: shown.score,
      tables: shown.tables.map(({ report: { score, verdict } }) => ({ score, verdict })),
    });
    expect(tableOf(shown, "orders").report.verdict).not.toContain("parent");
  });

  test("is exported with the flagged rows of each table", async () => {
    const { checker, delivery } = await withShop();
    const rows = await (await checker.exportDelivery("rows.csv", delivery, false)).text();
    expect(rows.match(/is not in “customers”|not in “customers”/g)).toHaveLength(2);
  });

  test("is drawn from the top down where it would be too wide", async () => {
    const { width, boxes } = diagramOf((await withShop()).delivery.relationships, 300);
    expect(width).toBeLessThan(300);
    expect(boxes.toSorted((a, b) => a.y - b.y).map(({ table }) => table)).toEqual([
      "lines",
      "orders",
      "customers",
    ]);
  });

  test("is drawn with each child left of its parent, and its orphans on the arrow", async () => {
    const { boxes, arrows } = diagramOf((await withShop()).delivery.relationships);
    expect(boxes.toSorted((a, b) => a.x - b.x).map(({ table }) => table)).toEqual([
      "lines",
      "orders",
      "customers",
    ]);
    const orders = boxes.find(({ table }) => table === "orders");
    expect(arrows[1].path).toMatch(`M${orders.x + orders.width},`);
    expect(arrows.map(({ label }) => label?.text)).toEqual([undefined, "2 orphans"]);
  });
});

describe("a reference", () => {
  const depots = (...codes) => csv("code,staff", ...codes.map((code, at) => [code, at + 1]));

  test("may name another dataset, and reads its latest file", async () => {
    const { drop, keepFilesAtHand, another } = newWindow();
    keepFilesAtHand();
    await drop("depots_2026-01.csv", depots("North", "South", "East"));
    await drop("depots_2026-02.csv", depots("North", "South"));
    expect(failuresIn(await drop("parcels_2026-02.csv", parcels(2), { rules: [DEPOT_RULE] }))).toEqual({
      "Known depot": 20,
    });
    expect(failuresIn(await another().drop("parcels_2026-03.csv", parcels(3)))["Known depot"]).toContain(
      "is not open",
    );
  });

  test("whose copy is older than its dataset's latest file does not pass on that copy", async () => {
    const { drop, execute, keepFilesAtHand } = newWindow();
    const january = depots("North", "South", "East");
    await drop("parcels_2026-01.csv", parcels(1), { rules: [DEPOT_RULE] });
    await execute({
      type: "saveReference",
      dataset: "parcels",
      file: new File([january], "depots_2026-01.csv"),
    });
    await drop("depots_2026-02.csv", depots("North", "South"));
    expect(failuresIn(await drop("parcels_2026-02.csv", parcels(2)))["Known depot"]).toContain(
      "is older than",
    );
    keepFilesAtHand();
    expect(failuresIn(await drop("parcels_2026-03.csv", parcels(3)))).toEqual({ "Known depot": 20 });
  });

  test("is not looked for where a query only has a column of a dataset's name", async () => {
    const { drop } = newWindow();
    await drop("depot.csv", depots("North"));
    const rule = { name: "None", type: "query", sql: "SELECT 1 FROM data WHERE depot = 'West'" };
    expect(failuresIn(await drop("parcels.csv", parcels(1), { rules: [rule] }))).toEqual({ None: 0 });
  });
});
