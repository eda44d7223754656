import { expect, test } from "vitest";
import { metricsBySubject, metricsOf } from "../../../shared/workspace/trends.ts";
import { csv, times } from "../../support/check.ts";
import { newWindow } from "../../support/workbench.ts";

test("the metrics of a chosen column give way to the table's once the dataset no longer has it", async () => {
  const { drop, workspace } = newWindow();
  const chosen = async () => metricsBySubject(await metricsOf(workspace, "stock", 60), "units");
  await drop("stock_2026-01.csv", csv("item,aisle,units", ...times(20, (at) => [`item ${at}`, at % 3, at])));
  expect((await chosen()).subject).toBe("units");

  await drop("stock_2026-02.csv", csv("item,aisle", ...times(20, (at) => [`item ${at}`, at % 3])));
  const { subjects, subject, shown } = await chosen();
  expect([subject, subjects.map(({ name }) => name)]).toEqual(["", ["", "item", "aisle"]]);
  expect(shown.map(({ metric }) => metric)).toContain("rowCount");
});
