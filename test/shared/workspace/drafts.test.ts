import { expect, test } from "vitest";
import { sampleWeeks } from "../../../assets/sample.ts";
import { check } from "../../../shared/check/check.ts";
import { reportOf } from "../../../shared/check/report.ts";
import { open } from "../../../shared/check/services.ts";
import { tryRule } from "../../../shared/check/trial.ts";
import { readFileName } from "../../../shared/history/file-name.ts";
import { History } from "../../../shared/history/history.ts";
import { Transaction } from "../../../shared/history/transaction.ts";
import { parsePlan } from "../../../shared/plan/plan.ts";
import { fromBlob } from "../../../shared/read/input.ts";
import { nameFor } from "../../../shared/workspace/drafts.ts";
import { ruleFor } from "../../../shared/workspace/from-finding.ts";
import { mistakesIn } from "../../../shared/workspace/mistakes.ts";
import { typesMatching } from "../../../shared/workspace/rule-types.ts";
import { splitValues } from "../../../shared/workspace/split-values.ts";
import { servicesOf } from "../../support/check.ts";

test.each([
  ["lookup", "existsIn"],
  [" REGEX", "matchesPattern"],
  ["unique", "unique"],
])("a search for %s finds %s first", (search, type) => {
  expect(typesMatching(search)[0].type).toBe(type);
});

test("a rule is named after its column and type, and never as another", () => {
  const rule = { name: "", type: "positive", columns: ["price"] };
  expect(nameFor(rule, ["price is positive"])).toBe("price is positive 2");
});

test.each([
  ["red, green, blue", ["red", "green", "blue"]],
  ["red,green,red,", ["red", "green"]],
  ["Oslo, Norway\r\nLima, Peru\n", ["Oslo, Norway", "Lima, Peru"]],
  ['"Oslo, Norway", Lima', ["Oslo, Norway", "Lima"]],
  ["1,5, 2,25", ["1,5", "2,25"]],
  ["1,2,3", ["1", "2", "3"]],
  [" one value ", ["one value"]],
  [" ", []],
])("the pasted list %j has the values %j", (text, values) => {
  expect(splitValues(text)).toEqual(values);
});

test("an unknown column is marked where it stands, and broken syntax as a whole", () => {
  expect(mistakesIn("price > pric", ["price"])).toMatchObject([{ from: 8, to: 12 }]);
  expect(mistakesIn("(price", ["price"])).toMatchObject([{ from: 0, to: 6 }]);
  expect(mistakesIn('abs("Price") > 0', ["price"])).toEqual([]);
});

test("each of the sample's findings makes a rule that catches it again", async () => {
  const [services, history] = [servicesOf(), new History(new Transaction())];
  const checks = [];
  for (const [file] of sampleWeeks()) {
    const occasion = { ...readFileName(file.name), now: new Date(), history };
    const opened = await open(fromBlob(file.name, file), {}, services);
    const { run, review } = await check(opened, {}, occasion, services);
    await history.save(run);
    checks.push({ opened, occasion, report: reportOf(run, review) });
  }
  const { opened, occasion, report } = checks.at(-1);
  const findings = report.findings.filter(({ layer }) => layer !== "source");
  expect(new Set(findings.map(({ layer }) => layer)).size).toBe(6);
  for (const finding of findings) {
    const plan = parsePlan({ rules: [{ ...ruleFor(finding, report), name: "Again" }] });
    const { outcome } = await tryRule(opened, plan, occasion, services);
    expect.soft(outcome.status, finding.headline).toBe("failed");
    expect.soft(outcome.failed, finding.headline).toBeLessThanOrEqual(finding.rows);
  }
}, 30_000);

test.each([
  ["churn", []],
  ["max", ["placed"]],
])("no rule is offered for a change in %s that none would catch", (kind, columns) => {
  const finding = { layer: "adaptive", kind, columns, examples: { columns: [], rows: [] } };
  expect(ruleFor(finding, { columns: [{ name: "placed", type: "date", commonest: [] }] })).toBeUndefined();
});
