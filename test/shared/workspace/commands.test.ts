import { describe, expect, test, vi } from "vitest";
import { backUp } from "../../../shared/history/backup.ts";
import { RuleGroup } from "../../../shared/rules/library.ts";
import { starterScript } from "../../../shared/workspace/drafts.ts";
import { runsOf } from "../../../shared/workspace/overview.ts";
import { scoresOf, trendOf } from "../../../shared/workspace/trends.ts";
import {
  DEPOT_RULE,
  depotsFile,
  dropParcels,
  expressionRule,
  failuresIn,
  parcels,
  scriptOf,
  scriptRule,
} from "../../support/parcels.ts";
import { asDropped, newWindow, recordsIn } from "../../support/workbench.ts";

const dataset = "parcels";
const owner = { dataset };
const LIGHT = expressionRule("Light", "weight < 9");

/** A window with a run of `parcels` for each list of words, from January on. */
async function withParcels(...months: string[][]) {
  const window = newWindow();
  const runs = [];
  for (const [at, words] of months.entries()) runs.push(await dropParcels(window, dataset, at + 1, ...words));
  const decision = ({ key, report }, ruling = {}) => ({
    ...{ type: "decide", dataset, run: key, findings: [report.findings[0].id], status: "accepted" },
    ...ruling,
  });
  return {
    ...window,
    runs,
    decision,
    decisions: (name = dataset) => window.workspace.history.decisions(name),
    scores: async () => (await runsOf(window.workspace, dataset)).map(({ score }) => score),
    ruleNames: async (name = dataset) =>
      (await window.workspace.writtenPlan(name)).rules?.map((rule) => rule.name),
    checkFirstAgain: () => window.checkAgain(runs[0].dropped, dataset, runs[0].key),
  };
}

async function addLookup({ execute }, ...codes: string[]) {
  await execute({ type: "saveReference", dataset, file: depotsFile(...codes) });
  await execute({ type: "saveRule", owner, rule: DEPOT_RULE });
}

describe("moving a run", () => {
  const moveTo = ({ key }, target, date) => ({
    type: "moveRun",
    dataset,
    key,
    to: { dataset: target, date },
  });

  test.each([
    ["date", dataset],
    ["dataset", "returns"],
  ])("to another %s keeps its decisions and notes, and the scores of later runs", async (_, target) => {
    const { runs, execute, decision, scores, checkAgain } = await withParcels(["heavy"], ["lots"]);
    await execute(decision(runs[0], { always: true, note: "Weighed later" }));
    const { run: key } = await execute(moveTo(runs[0], target, "2026-01-15"));
    expect((await scores()).at(-1)).toBe(100);
    const { report } = await checkAgain(runs[0].dropped, target, key);
    expect(report.findings).toMatchObject([{ status: "accepted" }]);
    expect(JSON.stringify(report.findings)).toContain("Weighed later");
  });

  test("to another dataset keeps a finding resolved, though its id changes there", async () => {
    const { runs, execute, decision, checkAgain, open } = await withParcels(["heavy"], []);
    await execute(decision(runs[0], { status: "resolved" }));
    const { run: key } = await execute(moveTo(runs[0], "returns", "2026-01-01"));
    expect((await open("returns")).isOutOfDate).toBe(true);
    expect(await checkAgain(runs[0].dropped, "returns", key)).toMatchObject({
      isOutOfDate: false,
      report: { findings: [{ status: "resolved" }] },
    });
  });

  test("can be undone, even after it was checked again in its new place", async () => {
    const { runs, execute, decision, queue, store, checkAgain } = await withParcels(["heavy"], []);
    await execute(decision(runs[0], { note: "Weighed later" }));
    const before = await recordsIn(store);
    const { run: key } = await execute(moveTo(runs[0], "returns", "2026-01-01"));
    await checkAgain(runs[0].dropped, "returns", key);
    await queue.undo();
    expect(await recordsIn(store)).toEqual(before);
  });

  test("that is its dataset's last asks first, brings the rules and reference files along, and replaces no run", async () => {
    const window = await withParcels([]);
    const { runs, queue, store, workspace, checkAgain } = window;
    await addLookup(window, "North", "South");
    const standing = await window.drop("returns_2026-01.csv", "id,depot\n1,North\n2,East\n");
    const [move, before] = [moveTo(runs[0], "returns", "2026-01-01"), await recordsIn(store)];

    const { confirmation } = await queue.execute(move);
    expect(confirmation.consequences.join()).toMatch(/1 rule and 1 reference file/);
    expect(confirmation.consequences.join()).toMatch(/kept as an earlier revision/);
    expect(await recordsIn(store)).toEqual(before);

    const { run: key } = await queue.execute(move, confirmation);
    expect(await workspace.history.datasets()).toEqual(["returns"]);
    expect(await workspace.history.runKeys("returns")).toEqual([standing.key, key]);
    expect(failuresIn(await checkAgain(runs[0].dropped, "returns", key))).toEqual({ "Known depot": 20 });
  });

  test("leaves no damaged record behind, even for a reader that had listed it", async () => {
    const { runs, execute, workspace, open } = await withParcels([], [], []);
    const listed = await workspace.history.runKeys(dataset);
    for (const run of runs.slice(1)) await execute(moveTo(run, "returns", run.summary.date));
    expect(await workspace.history.runs(dataset, listed, ["summary"])).toHaveLength(1);
    expect((await open(dataset, runs[2].key)).summary.key).toBe(runs[0].key);
    expect([workspace.history.damaged.size, await workspace.history.damagedIn(dataset)]).toEqual([0, []]);
  });
});

describe("changes that are made at once", () => {
  test("are all kept, while a run is being checked and across windows", async () => {
    const { execute, another, workspace, checkFirstAgain } = await withParcels([]);
    await Promise.all([
      checkFirstAgain(),
      execute({ type: "changeSettings", dataset, settings: { passMark: 90 } }),
      execute({ type: "addRules", owner, rules: [LIGHT] }),
      another().execute({ type: "changeColumn", dataset, column: "id", change: { type: "text" } }),
      execute({ type: "changeReading", dataset, change: { decimal: "." } }),
    ]);
    expect(await workspace.writtenPlan(dataset)).toMatchObject({
      passMark: 90,
      rules: [LIGHT],
      columns: { id: { type: "text" } },
      read: { decimal: "." },
    });
  });

  test("leave a run out of date if it was checked before them and is stored after", async () => {
    const { runs, intake, execute, open } = await withParcels([]);
    const result = await intake.checkAgain(runs[0].dropped, runs[0]);
    await execute({ type: "saveRule", owner, rule: LIGHT });
    await execute(result);
    expect((await open(dataset)).isOutOfDate).toBe(true);
  });
});

describe("a library group", () => {
  const group = { library: "House", group: "Weights" };
  const USE = { file: "House.library.json", group: "Weights", map: { mass: "weight" } };
  const RULES = [expressionRule("Light", "mass < 9"), expressionRule("Solid", "mass > 1")];

  async function withGroup(choice = {}) {
    const window = await withParcels([]);
    const groups = [RuleGroup.parse({ name: "Weights", placeholders: { mass: "integer" }, rules: RULES })];
    await window.execute({ type: "importLibrary", name: "House", groups });
    await window.execute({ type: "applyLibraryGroup", dataset, use: { ...USE, ...choice } });
    return window;
  }

  test.each([{ except: ["Solid"] }, { rules: ["Light"] }])(
    "applied with %j keeps a renamed rule, gains a new one, and leaves out the unticked one under any name",
    async (choice) => {
      const { execute, checkFirstAgain } = await withGroup(choice);
      for (const rule of RULES)
        await execute({
          type: "saveRule",
          owner: group,
          rule: { ...rule, name: `Is ${rule.name}` },
          replaces: rule.name,
        });
      await execute({ type: "saveRule", owner: group, rule: expressionRule("Solid", "mass <> 8") });
      expect(failuresIn(await checkFirstAgain())).toEqual({ "Weights: Is Light": 6, "Weights: Solid": 6 });
    },
  );

  test.each([
    [
      "a rule that a dataset applies",
      { type: "deleteRule", owner: group, id: "Light" },
      /“parcels”.*“Light”/,
    ],
    [
      "a placeholder that rules use",
      {
        type: "saveGroup",
        library: "House",
        outline: { name: "Weights", placeholders: {} },
        replaces: "Weights",
      },
      /“Light” uses “mass”/,
    ],
  ])("loses %s only after a question", async (_, command, consequence) => {
    const { queue, store } = await withGroup();
    const before = await recordsIn(store);
    expect((await queue.execute(command)).confirmation.consequences.join()).toMatch(consequence);
    expect(await recordsIn(store)).toEqual(before);
  });

  test.each([
    ["is removed", { type: "removeLibraryGroup", dataset, use: USE }],
    ["loses a script", { type: "deleteScript", owner: group, id: "isAny" }],
  ])("%s only after a question, if a dataset's own rule calls that script", async (_, command) => {
    const { execute, queue } = await withGroup();
    await execute({ type: "saveScript", owner: group, script: scriptOf("isAny", "true") });
    await execute({ type: "saveRule", owner, rule: scriptRule("Any", "isAny") });
    expect((await queue.execute(command)).confirmation.consequences.join()).toContain(
      "“Any” will be in error",
    );
    await execute({ type: "deleteRule", owner, id: "Any" });
    expect((await queue.execute(command)).status).toBe("done");
  });

  test("keeps a rule applied when the last run moves to a dataset that has it unticked", async () => {
    const window = await withGroup();
    const { runs, execute, queue, checkAgain } = window;
    await dropParcels(window, "returns", 2);
    await execute({ type: "applyLibraryGroup", dataset: "returns", use: { ...USE, except: ["Solid"] } });
    const move = { type: "moveRun", dataset, key: runs[0].key, to: { dataset: "returns", date: "2026-01" } };
    expect((await queue.execute(move)).confirmation.consequences.join()).toMatch(
      /gains its library rule “Solid”\.$/,
    );
    const checked = await checkAgain(runs[0].dropped, "returns", (await execute(move)).run);
    expect(Object.keys(failuresIn(checked)).sort()).toEqual(["Weights: Light", "Weights: Solid"]);
  });

  test.each([
    ["the group", group, "mass"],
    ["the dataset", owner, "weight"],
  ])("passes no exemption from a deleted rule of %s to a new one of that name", async (_, place, column) => {
    const { execute, queue, decision, decisions, runs, checkFirstAgain } = await withGroup({ rules: [] });
    const save = (expression) =>
      execute({ type: "saveRule", owner: place, rule: expressionRule("Fit", expression) });
    await save(`${column} < 9`);
    await execute(decision({ ...runs[0], ...(await checkFirstAgain()) }, { always: true }));
    const deletion = { type: "deleteRule", owner: place, id: "Fit" };
    expect((await queue.execute(deletion)).confirmation.consequences.join()).toContain("always accepted");
    await execute(deletion);
    await save(`${column} > 1`);
    expect((await checkFirstAgain()).report.findings).toMatchObject([{ status: "open" }]);
    await queue.undo();
    await queue.undo();
    expect(await decisions()).toMatchObject([{ always: true }]);
  });

  test("cannot be deleted while a dataset applies it", async () => {
    const { execute } = await withGroup();
    for (const command of [
      { type: "deleteGroup", ...group },
      { type: "deleteLibrary", name: "House" },
    ])
      await expect(execute(command)).rejects.toThrow("is applied to “parcels”");
  });

  test("puts the runs that apply it out of date when an applied rule changes, and only then", async () => {
    const { execute, open, checkFirstAgain } = await withGroup({ except: ["Solid"] });
    await checkFirstAgain();
    const isOutOfDateAfter = async (name) => {
      await execute({
        type: "saveRule",
        owner: group,
        rule: expressionRule(name, "mass > 5"),
        replaces: name,
      });
      return (await open(dataset)).isOutOfDate;
    };
    expect([await isOutOfDateAfter("Solid"), await isOutOfDateAfter("Light")]).toEqual([false, true]);
  });

  test("gets a copied rule with its own script and reference file, whatever has those names there", async () => {
    const window = await withGroup({ rules: [] });
    const { execute, checkFirstAgain } = window;
    const saveScripted = (place, name, condition) =>
      execute({
        type: "saveRule",
        owner: place,
        rule: scriptRule(name, "isValid"),
        script: scriptOf("isValid", condition),
      });
    await saveScripted(group, "Anything", "true");
    await saveScripted(owner, "Not east", "value !== 'East'");
    await addLookup(window, "North");
    for (const id of ["Not east", "Known depot"]) {
      await execute({
        type: "copyRule",
        from: owner,
        id,
        to: group,
        columns: [{ name: "depot", type: "text" }],
      });
      await execute({ type: "deleteRule", owner, id });
    }
    await execute({ type: "removeReference", dataset, name: "depots" });
    expect(failuresIn(await checkFirstAgain())).toEqual({
      "Weights: Anything": 0,
      "Weights: Not east": 20,
      "Weights: Known depot": 40,
    });
  });
});

describe("a rule", () => {
  test("with a second script never overwrites the first", async () => {
    const { execute, workspace, checkFirstAgain } = await withParcels([]);
    const save = (name, script) =>
      execute({ type: "saveRule", owner, rule: scriptRule(name, script.functions[0].name), script });
    await save("Not east", scriptOf("isValid", "value !== 'East'"));
    await expect(save("Second", scriptOf("isValid", "true"))).rejects.toThrow("Another script has");
    await save("Second", starterScript((await workspace.plan(dataset)).scripts));
    expect(failuresIn(await checkFirstAgain())).toEqual({ "Not east": 20, Second: 0 });
  });

  test("loses its script or its reference only after a question", async () => {
    const window = await withParcels([]);
    await addLookup(window, "North");
    await window.execute({
      type: "saveRule",
      owner,
      rule: scriptRule("Any", "isAny"),
      script: scriptOf("isAny", "true"),
    });
    const consequenceOf = async (command) =>
      (await window.queue.execute(command)).confirmation.consequences[0];
    expect(await consequenceOf({ type: "deleteScript", owner, id: "isAny" })).toContain(
      "“Any” will be in error",
    );
    expect(await consequenceOf({ type: "removeReference", dataset, name: "depots" })).toContain(
      "“Known depot”",
    );
  });

  test("keeps its exemption and its trend under a new name", async () => {
    const window = await withParcels([]);
    const { execute, decision, runs, workspace } = window;
    await execute({ type: "saveRule", owner, rule: LIGHT });
    await execute(decision({ ...runs[0], ...(await window.checkFirstAgain()) }, { always: true }));
    await execute({ type: "saveRule", owner, rule: { ...LIGHT, name: "Portable" }, replaces: "Light" });
    const { report, summary } = await dropParcels(window, dataset, 2);
    expect(report.findings).toMatchObject([{ rule: "Portable", status: "accepted" }]);
    expect((await trendOf(workspace, summary, "Light")).points).toHaveLength(2);
  });

  test("that a contract replaces keeps its id", async () => {
    const { execute, workspace } = await withParcels([]);
    await execute({ type: "saveRule", owner, rule: LIGHT });
    await execute({ type: "saveRule", owner, rule: { ...LIGHT, name: "Portable" }, replaces: "Light" });
    const plan = { rules: [expressionRule("Portable", "weight < 3")] };
    await execute({ type: "importPlan", dataset, file: "contract.yaml", plan, isContract: true });
    expect((await workspace.writtenPlan(dataset)).rules).toEqual([{ ...plan.rules[0], id: "Light" }]);
  });

  test("that a contract adds under the old name of another is a rule of its own", async () => {
    const { execute, ruleNames } = await withParcels([]);
    await execute({ type: "saveRule", owner, rule: LIGHT });
    await execute({ type: "saveRule", owner, rule: { ...LIGHT, name: "Portable" }, replaces: "Light" });
    const plan = { rules: [expressionRule("Light", "weight < 3")] };
    await execute({ type: "importPlan", dataset, file: "contract.yaml", plan, isContract: true });
    await execute({ type: "deleteRule", owner, id: "Light" });
    expect(await ruleNames()).toEqual(["Light"]);
  });
});

describe("restoring a backup", () => {
  async function backupOfParcels() {
    const window = await withParcels([]);
    await addLookup(window, "North", "South");
    await window.execute({ type: "saveRule", owner, rule: LIGHT });
    const settings = { tags: ["key"], collection: "Depots", passMark: 60 };
    await window.execute({ type: "changeSettings", dataset, settings });
    return { type: "restoreBackup", backup: await backUp(window.store) };
  }

  test("adds rules, tags and the collection to a dataset that has settings, and says what it left", async () => {
    const { execute, workspace, checkFirstAgain } = await withParcels([]);
    await execute({ type: "changeSettings", dataset, settings: { passMark: 90, tags: ["draft"] } });
    await execute({ type: "saveRule", owner, rule: expressionRule("Light", "weight < 100") });
    const { notes } = await execute(await backupOfParcels());
    expect(notes.join()).toMatch(/keeps its present version of the rule “Light” and the setting “passMark”/);
    expect(await workspace.writtenPlan(dataset)).toMatchObject({
      passMark: 90,
      tags: ["draft", "key"],
      collection: "Depots",
    });
    expect(failuresIn(await checkFirstAgain())).toEqual({ Light: 0, "Known depot": 20 });
  });

  test("follows a dataset to its new name", async () => {
    const { execute, workspace, store } = await withParcels([]);
    await execute({ type: "saveRule", owner, rule: LIGHT });
    const backup = await backUp(store);
    await execute({ type: "deleteRule", owner, id: "Light" });
    await execute({ type: "renameDataset", dataset, name: "Post" });
    const { notes } = await execute({ type: "restoreBackup", backup });
    expect(notes).toEqual([`“${dataset}” is now called “Post”, and keeps that name.`]);
    expect(await workspace.history.datasets()).toEqual(["Post"]);
    expect((await workspace.writtenPlan("Post")).rules).toMatchObject([{ name: "Light" }]);
  });

  const move = ({ key }, target, date) => ({ type: "moveRun", dataset, key, to: { dataset: target, date } });

  test.each([
    ["date", dataset],
    ["dataset", "returns"],
  ])("leaves a run that was moved to another %s there, and gives it its decisions", async (_, target) => {
    const { runs, execute, store, decision, decisions, checkAgain, workspace } = await withParcels(
      ["heavy"],
      [],
    );
    await execute(decision(runs[0]));
    const restore = { type: "restoreBackup", backup: await backUp(store) };
    await execute({ type: "withdraw", dataset, decisions: (await decisions()).map(({ id }) => id) });
    const { run: key } = await execute(move(runs[0], target, "2026-01-15"));
    await checkAgain(runs[0].dropped, target, key);

    const { notes } = await execute(restore);
    expect(notes).toEqual([
      expect.stringContaining(`“parcels_2026-01.csv” is now in “${target}”`),
      expect.stringContaining("gains 1 decision"),
    ]);
    expect(await workspace.history.runKeys(dataset)).not.toContain(runs[0].key);
    expect(await decisions(target)).toMatchObject([{ run: key }]);
    expect(await decisions()).toHaveLength(target === dataset ? 1 : 0);
    expect((await execute(restore)).status).toBe("unchanged");
  });

  test("brings a deleted run back to its own dataset, with the exemption of one that was moved away", async () => {
    const { runs, execute, store, decision, decisions, workspace } = await withParcels(["heavy"], ["lots"]);
    await execute(decision(runs[0], { always: true }));
    const backup = await backUp(store);
    const { run: key } = await execute(move(runs[0], "returns", "2026-01-01"));
    await execute({ type: "deleteDataset", dataset });
    await execute({ type: "restoreBackup", backup });
    expect(await workspace.history.runKeys(dataset)).toEqual([runs[1].key]);
    expect(await workspace.history.runKeys("returns")).toEqual([key]);
    expect(await decisions()).toMatchObject([{ always: true }]);
  });

  test("follows a dataset's only run through two moves, with its rules", async () => {
    const { runs, execute, store, workspace, ruleNames } = await withParcels([]);
    await execute({ type: "saveRule", owner, rule: LIGHT });
    const backup = await backUp(store);
    await execute({ type: "deleteRule", owner, id: "Light" });
    const { run: key } = await execute(move(runs[0], dataset, "2026-01-15"));
    await execute(move({ key }, "returns", "2026-01-15"));
    await execute({ type: "restoreBackup", backup });
    expect(await workspace.history.datasets()).toEqual(["returns"]);
    expect(await workspace.history.runKeys("returns")).toHaveLength(1);
    expect(await ruleNames("returns")).toEqual(["Light"]);
  });

  test("does not take the same file, checked for another date, for a moved run", async () => {
    const { runs, execute, store, drop, workspace } = await withParcels([]);
    const backup = await backUp(store);
    await execute({ type: "deleteDataset", dataset });
    const again = await drop("parcels_2026-01.csv", parcels(1));
    await execute(move(again, dataset, "2026-02-01"));
    await execute({ type: "restoreBackup", backup });
    expect(await workspace.history.runKeys(dataset)).toEqual([runs[0].key, expect.any(String)]);
  });

  test("gives a restored rule its own reference file, changes nothing the second time, and can be undone", async () => {
    const { execute, queue, store, checkFirstAgain } = await withParcels([]);
    await execute({ type: "saveReference", dataset, file: depotsFile("North") });
    const [restore, before] = [await backupOfParcels(), await recordsIn(store)];
    await execute(restore);
    expect((await execute(restore)).status).toBe("unchanged");
    await queue.undo();
    expect(await recordsIn(store)).toEqual(before);
    await queue.redo();
    expect(failuresIn(await checkFirstAgain())).toEqual({ Light: 6, "Known depot": 20 });
  });
});

describe("a decision", () => {
  test.each([
    ["as an exemption", { always: true }, "lots"],
    ["on the same values", {}, "heavy"],
  ])("that other runs rely on %s outlasts its run", async (_, ruling, word) => {
    const { runs, execute, queue, decision, scores } = await withParcels(["heavy"], [word]);
    await execute(decision(runs[0], ruling));
    const deletion = { type: "deleteRun", dataset, key: runs[0].key };
    expect((await queue.execute(deletion)).confirmation.consequences.join()).toContain("1 decision stays");
    await execute(deletion);
    expect(await scores()).toEqual([100]);
  });

  test("on a finding that has stood for months shows no improvement in the history of scores", async () => {
    const { runs, execute, decision, workspace, scores } = await withParcels(["lots"], ["heavy"], ["heavy"]);
    const charted = async () =>
      scoresOf(await runsOf(workspace, dataset), 75).points.map(({ value }) => value);
    const before = await charted();
    await execute(decision(runs[2]));
    expect(await scores()).toEqual([before[0], 100, 100]);
    expect(await charted()).toEqual(before);
  });

  test("that is sent twice is made once, on its own finding, and undone in one step", async () => {
    const { runs, execute, queue, decision, decisions } = await withParcels(["heavy"]);
    const outcomes = await Promise.all([execute(decision(runs[0])), execute(decision(runs[0]))]);
    expect(outcomes.map(({ status }) => status)).toEqual(["done", "unchanged"]);
    expect(await decisions()).toMatchObject([{ finding: runs[0].report.findings[0].id }]);
    await queue.undo();
    expect(await decisions()).toEqual([]);
  });

  test("takes a note later, and keeps it when its status changes", async () => {
    const { runs, execute, decision, decisions } = await withParcels(["heavy"]);
    await execute(decision(runs[0], { status: "confirmed" }));
    await execute({
      type: "annotate",
      dataset,
      decision: (await decisions())[0].id,
      note: " Asked the depot ",
    });
    await execute(decision(runs[0]));
    expect(await decisions()).toMatchObject([{ status: "accepted", note: "Asked the depot" }]);
  });

  test("that is withdrawn brings back no older one", async () => {
    const { runs, execute, workspace, open } = await withParcels(["heavy"]);
    const decide = (status) =>
      workspace.history.decide(dataset, runs[0].report.findings[0].id, { status }, new Date());
    await decide("confirmed");
    await execute({ type: "withdraw", dataset, decisions: [(await decide("accepted")).id] });
    expect((await open(dataset)).report.findings).toMatchObject([{ status: "open" }]);
  });

  test("on several findings is made on none if one of them is gone", async () => {
    const { runs, execute, decision, decisions } = await withParcels(["heavy"]);
    const findings = [runs[0].report.findings[0].id, "gone"];
    await expect(execute(decision(runs[0], { findings }))).rejects.toThrow("no longer has that finding");
    expect(await decisions()).toEqual([]);
  });
});

describe("with two windows", () => {
  test("neither a rule, an undo nor a late result brings back a dataset that the other has deleted", async () => {
    const { runs, execute, intake, queue, another, store } = await withParcels([]);
    await execute({ type: "saveRule", owner, rule: LIGHT });
    const result = await intake.checkAgain(runs[0].dropped, runs[0]);
    await another().execute({ type: "deleteDataset", dataset });
    await expect(execute({ type: "saveRule", owner, rule: LIGHT })).rejects.toThrow("has been deleted");
    await expect(execute(result)).rejects.toThrow("has been deleted");
    await expect(queue.undo()).rejects.toThrow("cannot be undone");
    expect(await recordsIn(store)).toEqual({});
  });

  test("an agreement to delete one run does not delete three", async () => {
    const { queue, another, scores } = await withParcels([]);
    const deletion = { type: "deleteDataset", dataset };
    const { confirmation } = await queue.execute(deletion);
    for (const month of [2, 3]) await dropParcels(another(), dataset, month);
    expect((await queue.execute(deletion, confirmation)).confirmation.consequences[0]).toContain("3 runs");
    expect(await scores()).toHaveLength(3);
  });

  test("an undo brings back no part of a dataset that the other has renamed", async () => {
    const { execute, queue, another, workspace } = await withParcels([]);
    await execute({ type: "saveTag", name: "key" });
    await execute({ type: "changeSettings", dataset, settings: { tags: ["key"] } });
    await execute({ type: "deleteTag", name: "key" });
    await another().execute({ type: "renameDataset", dataset, name: "packets" });
    await expect(queue.undo()).rejects.toThrow("cannot be undone");
    expect(await workspace.history.datasets()).toEqual(["packets"]);
  });

  test("an undo that is refused takes back no older step when it is tried again", async () => {
    const window = await withParcels([]);
    const { execute, queue, workspace } = window;
    const other = window.another();
    await dropParcels(window, "returns", 1);
    await execute({ type: "saveRule", owner, rule: LIGHT });
    await other.execute({ type: "changeSettings", dataset, settings: { passMark: 90 } });
    await expect(queue.undo()).rejects.toThrow("cannot be undone");
    await expect(queue.undo()).rejects.toThrow("cannot be undone");
    expect(await workspace.history.datasets()).toEqual([dataset, "returns"]);
    await other.queue.undo();
    expect((await queue.undo()).title).toBe("Saved the rule “Light”");
  });

  test("a run joins its dataset under the name that it was given during the check", async () => {
    const { intake, execute, another, workspace, open } = await withParcels([]);
    const result = await intake.admit(asDropped("parcels_2026-02.csv", parcels(2)));
    await another().execute({ type: "renameDataset", dataset, name: "packets" });
    expect((await execute(result)).dataset).toBe("packets");
    expect(await workspace.history.datasets()).toEqual(["packets"]);
    expect((await open("packets")).summary).toMatchObject({ dataset: "packets", date: "2026-02-01" });
  });

  test("work on another dataset does not stand in the way of an undo", async () => {
    const { execute, queue, another, ruleNames } = await withParcels([]);
    await execute({ type: "saveRule", owner, rule: LIGHT });
    await dropParcels(another(), "returns", 1);
    await queue.undo();
    expect(await ruleNames()).toBeUndefined();
  });
});

test.each([
  [{ type: "addLibrary", name: "In/out" }, /^The library has a mistake. name/],
  [{ type: "saveTag", name: "key", change: { weight: 999 } }, /^The tag has a mistake. weight/],
])("%j is refused in words", async (command, message) => {
  await expect(newWindow().execute(command)).rejects.toThrow(message);
});

describe("a damaged record", () => {
  async function withDamagedPlan() {
    const window = await withParcels([]);
    const { store, execute } = window;
    await addLookup(window, "North");
    await execute({ type: "saveTag", name: "key" });
    const backup = await backUp(store);
    const key = (await store.keys(dataset, "settings")).find((name) => name.startsWith("plan-"));
    await store.write([{ dataset, shelf: "settings", key, parts: { name: "plan", plan: "cut sho" } }]);
    return { ...window, backup };
  }

  test("of a plan is replaced only after a question that names its reference files", async () => {
    const { queue, store } = await withDamagedPlan();
    const before = await recordsIn(store);
    const { confirmation } = await queue.execute({
      type: "changeSettings",
      dataset,
      settings: { passMark: 9 },
    });
    expect(confirmation.consequences.join()).toMatch(/cannot be read.*“depots.csv”/);
    expect(await recordsIn(store)).toEqual(before);
  });

  test("of a plan lets no file pass without its rules", async () => {
    await expect((await withDamagedPlan()).checkFirstAgain()).rejects.toThrow("are damaged");
  });

  test("of a plan keeps its reference files through other changes, and is mended by a backup", async () => {
    const { execute, workspace, backup, checkFirstAgain } = await withDamagedPlan();
    await execute({ type: "deleteTag", name: "key" });
    expect(await workspace.references(dataset).all()).toHaveLength(1);
    await execute({ type: "restoreBackup", backup });
    expect(failuresIn(await checkFirstAgain())).toEqual({ "Known depot": 40 });
  });

  test("of a run can be deleted", async () => {
    const { runs, store, execute, workspace } = await withParcels([], []);
    await store.write([{ dataset, shelf: "runs", key: runs[0].key, parts: { summary: "cut sho" } }]);
    expect((await execute({ type: "deleteRun", dataset, key: runs[0].key })).title).toBe(
      "Deleted a damaged run",
    );
    expect(await workspace.history.runKeys(dataset)).toEqual([runs[1].key]);
  });
});

describe("undo", () => {
  test("names the step that it will take back, wherever that was made, and passes over checking again", async () => {
    const { execute, queue, workspace, ruleNames, checkFirstAgain } = await withParcels([]);
    await execute({ type: "saveRule", owner, rule: LIGHT });
    await execute({ type: "saveTag", name: "key" });
    await checkFirstAgain();
    expect(queue.nextUndo.title).toBe("Added the tag “key”");
    expect((await queue.undo()).title).toBe("Added the tag “key”");
    expect([await workspace.tags.all(), await ruleNames()]).toEqual([[], ["Light"]]);
    expect(queue.nextUndo).toMatchObject({ title: "Saved the rule “Light”", dataset });
    expect(queue.nextRedo.title).toBe("Added the tag “key”");
  });

  test("can be tried again after the store was full, and never lists a command that could not be stored", async () => {
    const { execute, queue, store, ruleNames } = await withParcels([]);
    await execute({ type: "saveRule", owner, rule: LIGHT });
    const write = vi.spyOn(store, "write").mockRejectedValue(new Error("No room"));
    await expect(execute({ type: "saveTag", name: "key" })).rejects.toThrow("No room");
    await expect(queue.undo()).rejects.toThrow("No room");
    write.mockRestore();
    expect((await queue.undo()).title).toBe("Saved the rule “Light”");
    expect(await ruleNames()).toBeUndefined();
  });
});

describe("after a restart, a run", () => {
  async function withRules() {
    const window = await withParcels([]);
    await addLookup(window, "North");
    await window.execute({
      type: "saveRule",
      owner,
      rule: scriptRule("Any", "isAny"),
      script: scriptOf("isAny", "true"),
    });
    await window.checkFirstAgain();
    return { ...window.another(), run: window.runs[0] };
  }

  test.each([
    ["a reference is replaced", { type: "saveReference", name: "depots", file: depotsFile("East") }],
    ["a script is edited", { type: "saveScript", script: { ...scriptOf("isAny", "false"), id: "isAny" } }],
    [
      "a filter is added",
      { type: "saveRule", rule: { ...DEPOT_RULE, filter: "id > 1" }, replaces: "Known depot" },
    ],
    ["a type is changed", { type: "changeColumn", column: "id", change: { type: "text" } }],
    ["the date order is changed", { type: "changeReading", change: { dateOrder: "mdy" } }],
  ])("is out of date once %s, until that is undone or it is checked again", async (_, command) => {
    const { execute, queue, open, checkAgain, run } = await withRules();
    await execute({ dataset, owner, ...command });
    expect((await open(dataset)).isOutOfDate).toBe(true);
    await queue.undo();
    expect((await open(dataset)).isOutOfDate).toBe(false);
    await queue.redo();
    expect((await checkAgain(run.dropped, dataset)).isOutOfDate).toBe(false);
  });

  test("stays up to date when only its weighing changes, or a reference is replaced by itself", async () => {
    const { execute, open } = await withRules();
    await execute({
      type: "changeSettings",
      dataset,
      settings: { passMark: 10, tags: ["key"], collection: "A" },
    });
    await execute({ type: "changeColumn", dataset, column: "id", change: { tags: ["key"] } });
    await execute({ type: "saveReference", dataset, name: "depots", file: depotsFile("North") });
    expect((await open(dataset)).isOutOfDate).toBe(false);
  });
});
