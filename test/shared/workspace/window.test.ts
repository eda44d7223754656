import { describe, expect, test } from "vitest";
import { chartOf } from "../../../shared/export/charts/chart.ts";
import { tableOf } from "../../../shared/export/charts/table.ts";
import { OTHER_VALUES } from "../../../shared/findings/evidence.ts";
import { importPlan } from "../../../shared/interop/import.ts";
import { RuleGroup } from "../../../shared/rules/library.ts";
import { contentOf } from "../../../shared/workbench/content.ts";
import { suggestionLines } from "../../../shared/workspace/drafts.ts";
import { withoutPlanKeys } from "../../../shared/workspace/layer-settings.ts";
import { libraryNameOf } from "../../../shared/workspace/libraries.ts";
import { collectionsOf } from "../../../shared/workspace/overview.ts";
import { unpackPlan } from "../../../shared/workspace/plan-archive.ts";
import { exportPlan } from "../../../shared/workspace/plan-export.ts";
import { searchAmong } from "../../../shared/workspace/search.ts";
import { times } from "../../support/check.ts";
import { asDropped, newWindow } from "../../support/workbench.ts";

const depots = (first: number) =>
  `depot,docks\n${times(40, (at) => `D${100 + first + at},${2 + ((first + at) % 4)}\n`).join("")}`;

describe("a run that is checked again without the file before", () => {
  async function restarted() {
    const window = newWindow();
    const january = await window.drop("depots_2026-01-01.csv", depots(0));
    window.checker.setFilesAtHand(new Map([[contentOf(january.summary), january.dropped]]));
    const { report } = await window.drop("depots_2026-02-01.csv", depots(1));
    const later = window.another();
    async function changesWith(settings: object) {
      await later.execute({ type: "changeSettings", dataset: "depots", settings });
      return (await later.checkAgain(asDropped("depots_2026-02-01.csv", depots(1)), "depots")).report.changes;
    }
    return { changes: report.changes, changesWith };
  }

  test("keeps its changes", async () => {
    const { changes, changesWith } = await restarted();
    expect(changes.rows).toMatchObject({ added: 1, removed: 1 });
    expect(await changesWith({ outliers: false })).toEqual(changes);
    expect(await changesWith({ key: ["depot"] })).toEqual(changes);
  });

  test("does not show those that another key gave", async () => {
    expect(await (await restarted()).changesWith({ key: ["docks"] })).toBeUndefined();
  });
});

test("a collection is joined whatever its case, and keeps its tags when it is renamed", async () => {
  const window = newWindow();
  const listed = async () =>
    (await collectionsOf(window.workspace)).map(({ name, tags, datasets }) => [name, tags, datasets.length]);
  for (const [dataset, collection] of [
    ["north", "Sales"],
    ["south", "sales"],
    ["west", "Stock"],
  ]) {
    await window.drop(`${dataset}.csv`, `${dataset}\n1\n2\n`);
    await window.execute({ type: "changeSettings", dataset, settings: { collection } });
  }
  await window.execute({ type: "tagCollection", name: "Sales", tags: ["Audited"] });
  await window.execute({ type: "renameCollection", name: "Sales", to: "Orders" });
  expect(await listed()).toEqual([
    ["Orders", ["Audited"], 2],
    ["Stock", [], 1],
  ]);
  await window.execute({ type: "renameCollection", name: "Stock", to: "ORDERS" });
  expect(await listed()).toEqual([["Orders", ["Audited"], 3]]);
});

test("a plan's archive is imported with its libraries and reference files, and asks before replacing one", async () => {
  const [from, to] = [newWindow(), newWindow()];
  const rules = [{ name: "Known", type: "existsIn", columns: ["depot"], reference: "known" }];
  const groups = [
    RuleGroup.parse({
      name: "Docks",
      rules: [{ name: "Few", type: "maxValue", columns: ["docks"], value: 9 }],
    }),
  ];
  await from.execute({ type: "importLibrary", name: "shop", groups });
  await from.workspace.references("depots").put(new File([depots(0)], "known.csv"));
  await from.workspace.setPlan("depots", {
    rules,
    references: { known: "known.csv" },
    libraries: [{ file: "shop.library.json", group: "Docks" }],
  });
  const archive = await exportPlan(from.workspace, "depots");

  const { dropped } = await to.drop("depots.csv", depots(1));
  const { plan: input, ...archived } = await unpackPlan(archive);
  const { plan } = await importPlan(input, {});
  const command = {
    type: "importPlan",
    dataset: "depots",
    file: archive.name,
    plan,
    isContract: false,
    ...archived,
  } as const;
  expect((await to.queue.execute(command)).status).toBe("done");
  const { report } = await to.checkAgain(dropped, "depots");
  expect(report.rules.map(({ failed }) => failed).sort()).toEqual([0, 1]);
  expect(
    await to.queue.execute({ ...command, references: [new File([depots(5)], "known.csv")] }),
  ).toMatchObject({
    confirmation: { consequences: ["The copy of “known.csv” is replaced."] },
  });
});

test("a library that was downloaded twice keeps its name", () => {
  expect(["Shared.library (1).json", "Shared (1).library.json"].map(libraryNameOf)).toEqual([
    "Shared",
    "Shared (1)",
  ]);
});

test("the search puts a whole synonym before a part of a name, and needs every word", () => {
  const entries = [
    { title: "Set the key" },
    { title: "Keyboard" },
    { title: "Exists", synonyms: ["foreign key", "key"] },
    { title: "Café" },
  ];
  const found = (search: string) => searchAmong(entries, search).map(({ title }) => title);
  expect(found("KEY")).toEqual(["Exists", "Keyboard", "Set the key"]);
  expect(found(" key  foreign")).toEqual(["Exists"]);
  expect(found("cafe")).toEqual(["Café"]);
});

test("a ticker is suggested as unique, and the columns that must have a value share a line", async () => {
  const window = newWindow();
  const letters = (at: number) =>
    [7, 1, 3]
      .map((step, place) => String.fromCharCode(65 + ((step * at + place * Math.floor(at / 26)) % 26)))
      .join("");
  const { dropped, summary } = await window.drop(
    "shares.csv",
    `Symbol,sector\n${times(
      200,
      (at) =>
        `${letters(at)
          .repeat(2)
          .slice(0, 3 + (at % 2))},${["Energy", "Health"][at % 2]}\n`,
    ).join("")}`,
  );
  const lines = suggestionLines(await window.checker.suggestRules(dropped, summary));
  expect(lines.flatMap(({ rules }) => rules.map(({ name }) => name))).toContain("Symbol is unique");
  expect(lines.at(-1).sentence).toBe("“Symbol” and “sector” must have a value.");
});

test("a finding cites its line, and shows the column that names its row", async () => {
  const rows = times(60, (at) => `a,b,c,d,P-${100 + at},${at === 5 ? "many" : 10 + (at % 7)}\n`);
  const { report } = await newWindow().drop("parcels.csv", `w,x,y,z,id,kilos\n${rows.join("")}`);
  const { message, examples } = report.findings.find(({ kind }) => kind === "invalid");
  expect(message).toContain("“many” in line 7");
  expect(examples.columns.map(({ name }) => name)).toContain("id");
});

test("below a cell with a line break, a finding also cites the line that a spreadsheet shows", async () => {
  const rows = times(60, (at) => `${at === 1 ? '"a\nb"' : "c"},${at === 5 ? "many" : 10 + (at % 7)}\n`);
  const { report } = await newWindow().drop("parcels.csv", `note,kilos\n${rows.join("")}`);
  expect(report.findings.map(({ message }) => message).join()).toContain("line 8 (7 in a spreadsheet)");
});

test("a layer's message loses the keys of a plan", () => {
  expect(withoutPlanKeys("outliers[0].date: “shop” does not hold dates.")).toBe(
    "“shop” does not hold dates.",
  );
  expect(withoutPlanKeys("Set it under “Read as”, or with read.decimal in a plan.")).toBe(
    "Set it under “Read as”.",
  );
  expect(withoutPlanKeys("Learning: 0 of 4 runs.")).toBe("Learning: 0 of 4 runs.");
});

test("bars that would only repeat the headline are not drawn", () => {
  const isDrawn = (...bars: [string, number][]) =>
    chartOf(
      {
        kind: "bars",
        of: "values",
        bars: bars.map(([label, rows]) => ({ label, rows, isFlagged: label !== OTHER_VALUES })),
      },
      400,
    ) !== undefined;
  expect(isDrawn([OTHER_VALUES, 502], ["none", 1])).toBe(false);
  const bars = [
    { label: "Passed", rows: 90, isFlagged: false },
    { label: "Failed", rows: 9, isFlagged: true },
  ];
  expect(chartOf({ kind: "bars", of: "rows", bars }, 400)).toBeUndefined();
  expect(isDrawn(["a", 1], ["b", 1])).toBe(false);
  expect(isDrawn([OTHER_VALUES, 502], ["none", 9], ["n/a", 1])).toBe(true);
});

test("the band of a count is given in whole numbers, and is blank while there is none", () => {
  const points = [
    { date: "2026-01-01", value: 503, isFlagged: false },
    { date: "2026-02-01", value: 503, low: 477.85, high: 512.589, isFlagged: false },
  ];
  const { rows } = tableOf({ kind: "band", label: "row count", points });
  expect(rows.map(({ cells }) => cells.slice(2))).toEqual([
    [undefined, undefined],
    [478, 512],
  ]);
});
