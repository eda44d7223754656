import { expect, test } from "vitest";
import { reportOf } from "../../../shared/check/report.ts";
import { only } from "../../support/check.ts";
import { orders, series } from "../../support/deliveries.ts";

/** A day whose first prices are the given words. */
const withWords = (number, ...words) =>
  orders(number, 200, (order, at) => ({ ...order, price: words[at] ?? order.price }));

async function reviewed(status, more) {
  const dataset = await series([withWords(0, "twelve")], only({ values: true }));
  const [{ run, findings }] = dataset.runs;
  const decision = await dataset.decide(findings[0], status, more);
  const firstReport = async () => reportOf(run, await dataset.history.review("data"));
  return { ...dataset, decision, firstReport, finding: findings[0] };
}
const statuses = ({ findings }) => findings.map(({ status, values }) => [status, values]);

test("an accepted finding costs nothing, in its run and whenever it shows again", async () => {
  const { firstReport, next, decision } = await reviewed("accepted", { note: "A dozen" });
  expect(await firstReport()).toMatchObject({
    score: 100,
    verdict: "Passed",
    findings: [{ status: "accepted", points: 0, decision: { note: "A dozen", at: decision.at } }],
  });
  expect(statuses(await next(withWords(1, undefined, "twelve")))).toEqual([["accepted", ["twelve"]]]);
});

test("an acceptance never hides a new fault in the same column", async () => {
  const { next } = await reviewed("accepted");
  expect(statuses(await next(withWords(1, "twelve", "lots")))).toEqual([
    ["open", ["lots"]],
    ["accepted", ["twelve"]],
  ]);
  expect(statuses(await next(withWords(2, "lots")))).toEqual([["open", ["lots"]]]);
});

test("an acceptance does not reach a corrected file's new fault either", async () => {
  const { peek, runs } = await reviewed("accepted");
  expect(statuses(await peek(withWords(0, "lots"), { date: runs[0].report.date }))).toEqual([
    ["open", ["lots"]],
  ]);
});

test("accepting always covers that kind in that column alone, and the report lists it", async () => {
  const { next } = await reviewed("accepted", { always: true });
  const { finding, report } = await next(
    orders(1, 200, (order, at) => (at === 3 ? { ...order, id: "lots", price: "lots" } : order)),
  );
  expect([finding("invalid", "price").status, finding("invalid", "id").status]).toEqual(["accepted", "open"]);
  expect(report.exemptions).toMatchObject([{ kind: "invalid", columns: ["price"] }]);
});

test("a confirmed finding fails its run, and later ones while it shows", async () => {
  const { firstReport, next } = await reviewed("confirmed");
  expect(await firstReport()).toMatchObject({ score: 97, verdict: "Failed: 1 confirmed finding" });
  expect((await next(withWords(1, "twelve"))).report.passed).toBe(false);
  expect((await next(withWords(2))).report.passed).toBe(true);
});

test("a resolved finding opens again when it shows in a later run", async () => {
  const { firstReport, next } = await reviewed("resolved");
  expect((await firstReport()).findings).toMatchObject([{ status: "resolved" }]);
  expect(statuses(await next(withWords(1, "twelve")))).toEqual([["open", ["twelve"]]]);
});

test("the last decision holds, and undoing it brings back the one before", async () => {
  const { firstReport, decide, finding, history, decision } = await reviewed("accepted", { always: true });
  const second = await decide(finding, "confirmed");
  expect(await firstReport()).toMatchObject({ findings: [{ status: "confirmed" }], exemptions: [] });
  await history.removeDecisions("data", [second.id]);
  expect((await firstReport()).findings).toMatchObject([{ status: "accepted" }]);
  await history.removeDecisions("data", [decision.id]);
  expect((await firstReport()).findings).toMatchObject([{ status: "open", points: 3 }]);
});

test("a run's decisions are deleted with it", async () => {
  const { history, decision } = await reviewed("accepted");
  await history.removeRun("data", decision.run);
  expect(await history.store.datasets()).toEqual([]);
});
