import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { FolderStore } from "../../cli/folder-store.ts";
import { backUp } from "../../shared/history/backup.ts";
import { RuleGroup } from "../../shared/rules/library.ts";
import { exportPlan } from "../../shared/workspace/plan-export.ts";
import { csv, times } from "../support/check.ts";
import { shellWith } from "../support/command.ts";
import { workbook } from "../support/formats.ts";
import { DEPOT_RULE, depotsFile, expressionRule, scriptOf, scriptRule } from "../support/parcels.ts";
import { newWindow } from "../support/workbench.ts";

// What is set up and decided in the window gives the same verdict on the command line.

const dataset = "parcels";
const [MARCH, APRIL] = ["parcels_2026-03.csv", "parcels_2026-04.csv"];

/** Each column but the first has one bad cell. */
const parcels = (first: number, weight = "heavy", ...more: string[]) =>
  csv(
    "id,depot,weight,length,width,height",
    ...times(200, (at) => [
      first + at,
      at === 9 ? "West" : ["North", "South", "East"][at % 3],
      [weight, ...more][at] ?? 1 + (at % 9),
      at === 20 ? "long" : 10 + (at % 7),
      at === 30 ? "wide" : 20 + (at % 11),
      at === 40 ? "high" : 30 + (at % 13),
    ]),
  );

const verdictOf = ({ passed, score, verdict, findings }) => ({
  ...{ passed, score, verdict },
  findings: findings.map(({ headline, status, points }) => [headline, status, points]),
});
const statusesOf = ({ findings }) =>
  findings.map(({ rule, columns, status }) => `${rule ?? columns} ${status}`).sort();

/** A window with a rule, a tag, and a decision of each kind on March's file. */
async function reviewed(name = MARCH) {
  const window = newWindow();
  const rules = [{ ...expressionRule("Served", "depot <> 'West'"), severity: "fail" }];
  const plan = { adaptive: false, rules, tags: ["Vital"], tagWeights: { Vital: 3 } };
  const { key, report } = await window.drop(name, parcels(1000), plan);
  const decide = (place: string, ruling: object) => {
    const { id } = report.findings.find(({ rule, columns }) => (rule ?? columns[0]) === place);
    return window.execute({ type: "decide", dataset, run: key, findings: [id], ...ruling });
  };
  await decide("Served", { status: "accepted", note: "West opens in May" });
  await decide("weight", { status: "accepted" });
  await decide("length", { status: "accepted", always: true });
  await decide("width", { status: "confirmed" });
  await decide("height", { status: "resolved" });
  return window;
}

const planOf = async (window, name = dataset) =>
  JSON.parse(await (await exportPlan(window.workspace, name)).text());

test.each([MARCH, "parcels.csv"])(
  "an exported plan gives the window's verdict on %s, under any dataset",
  async (name) => {
    const window = await reviewed(name);
    const { report } = await window.open(dataset);
    const { json } = shellWith({ [name]: parcels(1000), "plan.json": await planOf(window) });
    const checked = await json(`check ${name} --plan plan.json --dataset other --history h`);
    expect(statusesOf(checked)).toEqual([
      "Served accepted",
      "height resolved",
      "length accepted",
      "weight accepted",
      "width confirmed",
    ]);
    expect(verdictOf(checked)).toEqual(verdictOf(report));
    expect(checked.exemptions).toMatchObject([{ columns: ["length"] }]);
    expect((await json("scores --history h")).score).toBe(report.score);
    expect(statusesOf(await json(`check ${name} --dataset other --history h`)).join()).not.toContain(
      "accepted",
    );
  },
);

test.each([
  ["new values", parcels(2000, "heavy", "light").replace("long", "lengthy")],
  ["the same cells", parcels(1000)],
])("on next month's file with %s, its decisions reach as far as in the window", async (_, content) => {
  const window = await reviewed();
  const { json } = shellWith({ [APRIL]: content, "plan.json": await planOf(window) });
  const checked = await json(`check ${APRIL} --plan plan.json`);
  expect(statusesOf(checked)).toEqual(
    expect.arrayContaining(["Served open", "height open", "length accepted", "width confirmed"]),
  );
  expect(verdictOf(checked)).toEqual(verdictOf((await window.drop(APRIL, content)).report));
});

test("a window that imports the plan keeps its decisions, and exports each once", async () => {
  const [first, second] = [await reviewed(), newWindow()];
  const plan = await planOf(first);
  const { dropped } = await second.drop(MARCH, parcels(1000));
  for (const window of [first, second])
    await window.execute({ type: "importPlan", dataset, file: "plan.json", plan, isContract: false });
  expect(verdictOf((await second.checkAgain(dropped, dataset)).report)).toEqual(
    verdictOf((await first.open(dataset)).report),
  );
  for (const window of [first, second]) expect((await planOf(window)).decisions).toEqual(plan.decisions);

  const decisions = (await second.open(dataset)).report.findings.map(({ decision }) => decision.id);
  await second.execute({ type: "withdraw", dataset, decisions });
  // The rule had no finding yet when it was imported, so its acceptance stays in the plan.
  expect(
    statusesOf((await second.open(dataset)).report).filter((status) => !status.endsWith("open")),
  ).toEqual(["Served accepted"]);
});

async function restored(window, files) {
  const shell = shellWith({ ...files, "backup.jsonl": await (await backUp(window.store)).text() });
  await shell.assay("restore backup.jsonl --history h");
  return shell;
}

test("a restored history checks with its plan, library, script and reference file, unless a plan is given", async () => {
  const window = await reviewed();
  const { workspace } = window;
  const group = {
    name: "Sizes",
    placeholders: { size: "integer" },
    rules: [{ name: "Small", type: "maxValue", columns: ["size"], value: 8 }],
  };
  await workspace.libraries.put({ name: "post", groups: [RuleGroup.parse(group)], changedAt: "" });
  await workspace.references(dataset).put(depotsFile("North", "South"));
  await workspace.setPlan(dataset, {
    rules: [DEPOT_RULE, scriptRule("Not north", "isMild")],
    scripts: [scriptOf("isMild", 'value !== "North"')],
    references: { depots: "depots.csv" },
    libraries: [{ file: "post.library.json", group: "Sizes", map: { size: "weight" } }],
  });
  const archive = unzipSync(new Uint8Array(await (await exportPlan(workspace, dataset)).arrayBuffer()));
  const { json } = await restored(window, { [APRIL]: parcels(2000), "none.json": {} });
  const { report } = await window.drop(APRIL, parcels(2000));
  expect(report.rules.map(({ status }) => status)).toEqual(["failed", "failed", "failed"]);

  expect(verdictOf(await json(`check ${APRIL} --history h --no-save`))).toEqual(verdictOf(report));
  expect((await json(`check ${APRIL} --history h --plan none.json`)).rules).toEqual([]);
  const unpacked = shellWith({ [APRIL]: parcels(2000), ...archive });
  expect((await unpacked.json(`check ${APRIL} --plan parcels.plan.json`)).rules).toEqual(report.rules);
});

test("a restored delivery checks each table with its own plan, reference file and decisions", async () => {
  const window = newWindow();
  const tables = (month: string) => ({
    [`sent_${month}.csv`]: parcels(1000),
    [`returned_${month}.csv`]: parcels(5000),
  });
  const folderOf = (month: string) => ({
    name: "post",
    files: Object.entries(tables(month)).map(([name, content]) => new File([content], name)),
    inner: [],
  });
  const march = await window.deliver({ folders: [folderOf("2026-03")] });
  for (const [at, { report }] of march.tables.entries()) {
    await window.workspace
      .references(report.dataset)
      .put(depotsFile("North", "South", ...(at > 0 ? ["East"] : [])));
    await window.workspace.setPlan(report.dataset, {
      rules: [DEPOT_RULE],
      references: { depots: "depots.csv" },
    });
    await window.workspace.history.decide(
      report.dataset,
      report.findings[at].id,
      { status: "accepted" },
      new Date(),
    );
  }
  await window.execute({ type: "renameDataset", dataset: "post (sent)", name: "outgoing" });
  const { json } = await restored(window, tables("2026-04"));
  const checked = await json("check sent_2026-04.csv returned_2026-04.csv --dataset post --history h");
  const april = await window.deliver({ folders: [folderOf("2026-04")] });
  expect(checked.tables.map(({ rules }) => rules[0].failed)).toEqual([67, 1]);
  expect(checked.tables.map(verdictOf)).toEqual(april.tables.map(({ report }) => verdictOf(report)));
});

test("each sheet has its own kept plan", async () => {
  const window = newWindow();
  const book = workbook({ Rates: [["n"], [1], [2]], Fees: [["n"], [3], [4]] });
  await window.workspace.setPlan("prices", { rules: [expressionRule("Of rates", "n > 0")] });
  await window.workspace.setPlan("prices (Fees)", { rules: [expressionRule("Of fees", "n > 0")] });
  const { json } = await restored(window, { "prices.xlsx": book });
  const ruleWith = async (words: string) =>
    (await json(`check prices.xlsx --history h${words}`)).rules[0].name;
  expect([await ruleWith(""), await ruleWith(" --sheet Rates"), await ruleWith(" --sheet Fees")]).toEqual([
    "Of rates",
    "Of rates",
    "Of fees",
  ]);
});

test("a damaged plan is not taken for none", async () => {
  const { assay, at } = await restored(await reviewed(), { [APRIL]: parcels(2000) });
  const store = new FolderStore(at("h"));
  const [key] = await store.keys(dataset, "settings");
  await store.write([{ dataset, shelf: "settings", key, parts: { plan: 7 } }]);
  expect(await assay(`check ${APRIL} --history h`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("is damaged"),
  });
});
