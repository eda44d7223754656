import { expect, test } from "vitest";
import { open } from "../../../shared/check/services.ts";
import { suggestRules } from "../../../shared/check/suggest.ts";
import { parsePlan } from "../../../shared/plan/plan.ts";
import { servicesOf, times } from "../../support/check.ts";
import { day, seeded } from "../../support/deliveries.ts";
import { columnsOf, nameOf, pick } from "../../support/people.ts";
import { checkRules, tableOf } from "../../support/rules.ts";

/** A month of orders. Each fault replaces some cells of one row. */
function month(number, faults = []) {
  const random = seeded(number);
  const upTo = (max) => 1 + Math.floor(random() * max);
  const records = times(500, (at) => {
    const ordered = 30 * number + upTo(25);
    return {
      id: `ORD-${9000 + 500 * number + at}`,
      customer: `${nameOf(2, random)} ${nameOf(3, random)}`,
      status: pick(["open", "paid", "sent"], random),
      price: (5 / Math.sqrt(1 - random())).toFixed(2),
      ordered: day(ordered),
      shipped: day(ordered + upTo(4)),
      note: random() < 0.2 ? "gift" : null,
      ...faults[at],
    };
  });
  return columnsOf(records);
}

async function suggested(table, written = {}) {
  const [plan, services] = [parsePlan(written), servicesOf()];
  return suggestRules(await open(tableOf(table), plan, services), plan, day(60), services);
}

async function brokenBy(table, rules) {
  const { outcomes } = await checkRules(table, rules, { date: day(90) });
  const broken = outcomes.filter(({ status }) => status !== "passed");
  return Object.fromEntries(broken.map(({ name, flagged }) => [name, flagged]));
}

const FAULTS = [
  { customer: null },
  { id: "ORD10001" },
  { id: "ORD-10400" },
  { status: "piad" },
  { price: "-7.50" },
  { price: "750000.00" },
  { ordered: day(80), shipped: day(70) },
  { shipped: day(400) },
];

test("next month's clean file passes them", async () => {
  const rules = await suggested(month(1));
  expect(new Set(rules.map(({ origin }) => origin))).toEqual(new Set(["inferred"]));
  expect(await brokenBy(month(2), rules)).toEqual({});
});

test("each planted fault breaks its rule", async () => {
  expect(await brokenBy(month(2, FAULTS), await suggested(month(1)))).toEqual({
    "customer has a value": [1],
    "id is well formed": [2],
    "id is unique": [3, 401],
    "status is a known value": [4],
    "price is positive": [5],
    "price is of a plausible size": [6],
    "ordered is not after shipped": [7],
    "shipped is not in the future": [8],
  });
});

test("a few bad rows in the sample change no rule", async () => {
  const faults = [
    { customer: null },
    { id: "ORD9501" },
    { status: "piad" },
    { price: "-7.50" },
    { price: "750000.00" },
  ];
  expect(await suggested(month(1, faults))).toEqual(await suggested(month(1)));
});

test("what the plan demands already is not suggested again", async () => {
  const rules = await suggested(month(1), { rules: [{ name: "Key", type: "unique", columns: ["id"] }] });
  expect(rules.filter(({ columns }) => columns?.[0] === "id").map(({ type }) => type)).toEqual([
    "notNull",
    "matchesPattern",
  ]);
});

test("a notNull on several columns covers each of them, and a key of several does not", async () => {
  const columns = ["ID", "status"];
  const rules = await suggested(month(1), {
    rules: ["notNull", "unique"].map((type) => ({ name: type, type, columns })),
  });
  const on = (wanted) => rules.filter(({ type }) => type === wanted).flatMap((rule) => rule.columns);
  expect(on("notNull")).toEqual(["row", "customer", "price", "ordered", "shipped"]);
  expect(on("unique")).toEqual(["row", "id"]);
});

test("an invalid cell breaks one rule, and a second only where numbers must be whole", async () => {
  const table = (first = {}) =>
    columnsOf(
      times(200, (at) => ({
        discount: ((at % 40) / 4).toFixed(2),
        units: String(1 + ((at * 7) % 45)),
        due: day(at % 30),
        ...(at === 0 && first),
      })),
    );
  const rules = await suggested(table());
  expect(await brokenBy(table({ discount: "some", units: "few", due: "soon" }), rules)).toEqual({
    "discount is in range": [1],
    "units is in range": [1],
    "units has the right type": [1],
    "due is not in the future": [1],
  });
  expect(await brokenBy(table({ discount: "-1", units: "0" }), rules)).toEqual({
    "discount is in range": [1],
    "units is in range": [1],
  });
});
