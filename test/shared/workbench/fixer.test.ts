import { describe, expect, test } from "vitest";
import { Cancelled } from "../../../shared/basics/progress.ts";
import { type MergeStep, withDifferent, withRowOut, withSame } from "../../../shared/fixes/decisions.ts";
import type { WrittenStep } from "../../../shared/fixes/step.ts";
import { backUp } from "../../../shared/history/backup.ts";
import type { Fixer, FixQuery } from "../../../shared/workbench/fixer.ts";
import { exportPlan } from "../../../shared/workspace/plan-export.ts";
import {
  excessOf,
  housekeepingOf,
  mergeFor,
  stepForCell,
  stepForSimilar,
  storingOfMerge,
} from "../../../shared/workspace/step-drafts.ts";
import { times } from "../../support/check.ts";
import { newWindow } from "../../support/workbench.ts";

const TOWNS = ["Boston", "Denver", "Austin"];
const ODD: Record<number, string> = { 3: " Boston", 6: "BOSTON", 9: "Bostn", 10: "Denver " };
const VISITS = `id,town,visits\n${times(300, (at) => `A-${at},${ODD[at] ?? TOWNS[at % 3]},${10 + (at % 7)}\n`).join("")}`;
const TRIM = { type: "trim" } as const;
const UPPER: WrittenStep = { type: "case", columns: ["town"], to: "upper" };

async function opened(content = VISITS, name = "visits_2026-01-01.csv", window = newWindow()) {
  const { dropped, dataset, key, summary, report } = await window.drop(name, content);
  const ask = <Query extends FixQuery>(query: Query, steps: WrittenStep[], ...rest: unknown[]) =>
    window.checker.fix(query, [
      { dropped, dataset, key, checkedAt: summary.checkedAt, steps },
      ...rest,
    ]) as ReturnType<Fixer[Query]>;
  const clean = async (steps: WrittenStep[]) => (await ask("files", steps, "clean.csv")).clean.text();
  const stored = async () => (await window.workspace.writtenPlan(dataset)).fixes;
  return { window, dataset, key, report, ask, clean, stored };
}

describe("steps in the workspace", () => {
  test("are added, switched off, moved and deleted, and leave the run up to date", async () => {
    const { window, dataset, stored } = await opened();
    const off = { ...TRIM, off: true };
    await window.execute({ type: "addSteps", dataset, steps: [TRIM, UPPER] });
    await window.execute({ type: "replaceStep", dataset, at: 0, was: TRIM, step: off });
    await window.execute({ type: "moveStep", dataset, at: 0, was: off, to: 1 });
    expect(await stored()).toEqual([UPPER, off]);
    await window.execute({ type: "deleteStep", dataset, at: 0, was: UPPER });
    expect(await stored()).toEqual([off]);
    expect((await window.open(dataset)).isOutOfDate).toBe(false);
    expect(JSON.parse(await (await exportPlan(window.workspace, dataset)).text()).fixes).toEqual([off]);
  });

  test("are not changed by a window that saw another step in that place", async () => {
    const { window, dataset, stored } = await opened();
    await window.execute({ type: "addSteps", dataset, steps: [TRIM, UPPER] });
    await window.another().execute({ type: "deleteStep", dataset, at: 0, was: TRIM });
    await expect(window.execute({ type: "deleteStep", dataset, at: 0, was: TRIM })).rejects.toThrow(
      /meantime/,
    );
    expect(await stored()).toEqual([UPPER]);
  });

  test("come back from a backup", async () => {
    const { window, dataset, stored } = await opened();
    await window.execute({ type: "addSteps", dataset, steps: [TRIM] });
    const backup = await backUp(window.store);
    await window.execute({ type: "deleteStep", dataset, at: 0, was: TRIM });
    await window.execute({ type: "restoreBackup", backup });
    expect(await stored()).toEqual([TRIM]);
  });

  test("follow a last run into another dataset, switched off behind its own", async () => {
    const { window, dataset, key } = await opened();
    const other = await opened("name\nAda\n", "staff.csv", window);
    await window.execute({ type: "addSteps", dataset, steps: [TRIM, UPPER] });
    await window.execute({ type: "addSteps", dataset: other.dataset, steps: [TRIM] });
    await window.execute({
      type: "moveRun",
      dataset,
      key,
      to: { dataset: other.dataset, date: "2026-01-01" },
    });
    expect(await other.stored()).toEqual([TRIM, { ...UPPER, off: true }]);
  });
});

describe("fixing a run's file", () => {
  test("housekeeping takes the safe suggestions, once, and raises the score", async () => {
    const { report, ask, clean } = await opened();
    const findings = housekeepingOf(report).map(({ id }) => id);
    const steps = await ask("housekeeping", [], findings);
    expect(await ask("untidyCells", [], findings)).toBe(3);
    expect(await clean(steps)).toBe(
      VISITS.replace(" Boston", "Boston").replace("BOSTON", "Boston").replace("Denver ", "Denver"),
    );
    expect(await ask("untidyCells", steps, findings)).toBe(0);
    expect((await ask("verdict", [])).score).toBe(report.score);
    expect((await ask("verdict", steps)).score).toBeGreaterThan(report.score);
  });

  test("a suggestion is taken as typed, under the name that earlier steps left", async () => {
    const { report, ask, clean } = await opened();
    const { id } = report.findings.find(({ message }) => message.includes("Bostn"));
    const rename: WrittenStep = { type: "renameColumn", column: "town", to: "city" };
    expect(await ask("suggestions", [rename], id)).toEqual([
      { column: "city", from: "Bostn", to: "Boston", grade: "likely", cells: 1 },
    ]);
    expect(await ask("stepsToTake", [rename], id, [undefined])).toEqual([]);
    const steps = [rename, ...(await ask("stepsToTake", [rename], id, ["Salem"]))];
    expect(await clean(steps)).toContain("A-9,Salem,");
    expect(await ask("suggestions", steps, id)).toEqual([]);
    expect((await ask("progress", steps)).get(id)).toEqual({ rows: 1, isComplete: true });
  });

  test("a cell is edited by its key, wherever removed rows have put it", async () => {
    const { ask, clean } = await opened();
    const remove: WrittenStep = { type: "removeRows", where: "id = 'A-0'" };
    const cell = await ask("cell", [remove], { row: 0, column: 1, isFixed: true });
    expect(cell).toMatchObject({ key: { id: "A-1" }, text: "Denver", alike: 99 });
    expect(await clean([remove, stepForCell(cell, "Reno", false)])).toMatch(/^id,town,visits\nA-1,Reno,/);
    await expect(ask("cell", [remove], { row: 0, column: 1, isFixed: false })).rejects.toThrow(
      /takes this row out/,
    );
  });

  test("a cell in one of two equal rows changes only with all like it", async () => {
    const { ask } = await opened("name,town\nAda,Oslo\nAda,Oslo\nBo,Lima\n");
    const cell = await ask("cell", [], { row: 0, column: 1, isFixed: false });
    expect(stepForCell(cell, "Bergen", false)).toBeUndefined();
    expect(stepForCell(cell, "Bergen", true)).toMatchObject({ values: { Oslo: "Bergen" } });
  });

  test("a step that cannot run lets the others run, and nothing be saved", async () => {
    const { ask, clean } = await opened();
    const steps: WrittenStep[] = [{ type: "pad", column: "zip", length: 5 }, TRIM];
    expect((await ask("outcome", steps)).steps).toMatchObject([
      { error: expect.stringContaining("zip") },
      { cells: 2 },
    ]);
    await expect(clean(steps)).rejects.toThrow(/step 1 cannot run.*zip/);
  });
});

describe("decisions on duplicates", () => {
  const MERGE: MergeStep = { type: "merge", columns: ["name"] };
  const RECORDS = ["Ada Byron,Oslo", "ADA BYRON,Lima", "Ada Byron,Perth", "Bo Lund,Quito"];
  const numbered = (records: string[]) =>
    `row,name,town\n${[...records, ...times(20, (at) => `Guest ${at},Cairo`)].map((record, at) => `${at + 1},${record}\n`).join("")}`;

  test("can be made on whole rows of a wide table", async () => {
    const rows = [...times(30, Number), 7].map((at) =>
      times(14, (column) => `v${(at * (column + 1)) % 97}`).join(),
    );
    const { ask, report, clean } = await opened([times(14, (at) => `c${at}`).join(), ...rows].join("\n"));
    const step = mergeFor(report);
    expect((await ask("review", [], step, 0)).rows).toEqual({ in: 31, out: 30 });
    expect((await clean([step])).trim().split("\n")).toHaveLength(31);
  });

  test("do not start from a repeated key, and are warned of rows that the check did not find", () => {
    const findings = [
      { layer: "dupes", kind: "key", columns: ["id"], rows: 6 },
      { layer: "dupes", kind: "missing", columns: ["id"], rows: 50 },
    ];
    const report = { findings, columns: [{ name: "id" }, { name: "town" }], source: { rows: 100 } };
    expect(mergeFor(report).columns).toEqual(["id", "town"]);
    expect([97, 80].map((out) => excessOf(report, { rows: { in: 100, out } }))).toEqual([
      undefined,
      expect.stringContaining("takes out 20 rows, but the check found only 6"),
    ]);
  });

  test("give each row its line in the file, as findings and the log do", async () => {
    const { group } = await (await opened(numbered(['Bo Lund,"North\nQuito"', ...RECORDS.slice(0, 2)]))).ask(
      "review",
      [],
      MERGE,
      0,
    );
    expect(group.records.map(({ line }) => line)).toEqual([4, 5]);
  });

  test.each([
    [400, { columns: ["name"], match: "fuzzy" }],
    [80, { columns: ["name", "day"], match: "exact" }],
  ])("start from names only if they tell rows apart: %i in 400 rows", (distinct, start) => {
    const columns = [
      { name: "name", role: "name", distinct },
      { name: "day", role: "date", distinct: 30 },
    ];
    expect(mergeFor({ findings: [], columns, source: { rows: 400 } })).toMatchObject(start);
  });

  test.each([
    ["Same", withSame, ["Perth"]],
    ["Different", withDifferent, ["Perth", "Lima"]],
    ["a row taken out", (step, rows) => withRowOut(step, rows, 0), ["Perth", "Oslo"]],
  ])("%s holds when the rows are reordered and numbered anew", async (_, decide, towns) => {
    const { group } = await (await opened(numbered(RECORDS))).ask("review", [], MERGE, 0);
    expect(group.merged).toEqual(["Ada Byron", "1", "Oslo"]);
    const next = await opened(numbered(RECORDS.toReversed()));
    const clean = await next.clean([decide(MERGE, group.records)]);
    expect([...clean.matchAll(/byron,(\w+)/gi)].map(([, town]) => town)).toEqual(towns);
  });
});

describe("what the steps leave", () => {
  test("a change of spaces mends a finding about spaces, and no typo", async () => {
    const { report, ask } = await opened();
    const progress = await ask("progress", [
      TRIM,
      { type: "replace", column: "town", values: { Bostn: "Bostn " } },
    ]);
    const mended = report.findings.filter(({ id }) => progress.get(id)?.isComplete);
    expect(mended.map(({ kind }) => kind)).toEqual(["whitespace"]);
  });

  test("duplicates are fixed once each group has one row left", async () => {
    const { report, ask } = await opened(`${VISITS}A-0,Boston,10\nA-1,Denver,11\n`);
    const { id } = report.findings.find(({ layer }) => layer === "dupes");
    const progressBy = async (step: WrittenStep) => (await ask("progress", [step])).get(id);
    expect(await progressBy({ type: "removeRows", where: "id = 'A-0'" })).toEqual({
      rows: 2,
      isComplete: false,
    });
    expect(await progressBy({ type: "merge", columns: ["id"] })).toEqual({ rows: 2, isComplete: true });
  });

  test("the score as fixed holds the rules about changes against the file before, as the run did", async () => {
    const window = newWindow();
    window.keepFilesAtHand();
    await window.drop("visits_2026-01-01.csv", VISITS, {
      rules: [{ name: "Kept", type: "maxRemoved", percent: 5 }],
    });
    const { report, ask } = await opened(VISITS.replace(/A-299.*\n/, ""), "visits_2026-02-01.csv", window);
    expect(report.rules).toMatchObject([{ status: "passed" }]);
    expect((await ask("verdict", [])).score).toBe(report.score);
  });

  test("similar values are changed only in the ticked groups, and an empty choice clears them", () => {
    const groups = ["Boston Bostn", "Denver Denvr", "n/a N/A"].map((texts) =>
      texts.split(" ").map((text) => ({ text, rows: 2 })),
    );
    const choices = [
      { isTicked: true, to: "Boston" },
      { isTicked: false, to: "Denver" },
      { isTicked: true, to: "" },
    ];
    expect(stepForSimilar("town", groups, choices)).toEqual({
      step: { type: "replace", column: "town", values: { Bostn: "Boston", "n/a": null, "N/A": null } },
      cells: 6,
    });
  });

  test("a verdict that is dropped stops, and can be asked for again", async () => {
    const { ask } = await opened();
    const dropped = ask("verdict", [UPPER]);
    await ask("dropVerdict", [UPPER]);
    await expect(dropped).rejects.toThrow(Cancelled);
    expect((await ask("verdict", [UPPER])).score).toBeGreaterThan(0);
  });

  test("a finding that only the clean file has is marked", async () => {
    const { ask } = await opened();
    const { findings } = await ask("verdict", [
      { type: "edit", key: { id: "A-1" }, column: "visits", from: "11", to: "many" },
    ]);
    expect(findings.filter(({ isUncovered }) => isUncovered)).toMatchObject([{ columns: ["visits"] }]);
    expect(findings.length).toBeGreaterThan(1);
  });
});

describe("storing a reviewed merge", () => {
  const was: MergeStep = {
    type: "merge",
    columns: ["id"],
    match: "fuzzy",
    same: [[{ id: "1" }, { id: "2" }]],
  };
  const reviewed = { ...was, different: [[{ id: "3" }, { id: "4" }]] };

  test("finds its step after a move, and adds it again after an undo", () => {
    expect(storingOfMerge("d", [TRIM, was], reviewed, was)).toMatchObject({ at: 1, step: reviewed });
    expect(storingOfMerge("d", [TRIM], reviewed, was)).toMatchObject({ type: "addSteps", steps: [reviewed] });
  });

  test("keeps the decisions that another window stored meanwhile", () => {
    const theirs = { ...was, different: [[{ id: "5" }, { id: "6" }]] };
    const step = { ...was, different: [...theirs.different, ...reviewed.different] };
    for (const opened of [was, undefined])
      expect(storingOfMerge("d", [theirs], reviewed, opened)).toMatchObject({ was: theirs, step });
  });
});
