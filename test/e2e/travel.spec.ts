import { spawnSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { dist } from "./support/dist.ts";
import { expect, test } from "./support/fixtures.ts";
import { orders } from "./support/orders.ts";
import { button, check, findings, importPlan, openTab, saved, score } from "./support/window.ts";

const NAME = "orders_2026-01-01.csv";
const ORDERS = orders(1, 2000, { isFaulty: true });

test("an exported plan gives the window's verdict and score on the command line", async ({ page }, info) => {
  await page.goto("/");
  await check(page, { [NAME]: ORDERS });
  await importPlan(page, { rules: [{ name: "Small", type: "maxValue", columns: ["amount"], value: 50 }] });
  await openTab(page, "Findings");
  await findings(page).filter({ hasText: "“Small”" }).click();
  for (const _ of ["the rule's finding", "the next"]) {
    const before = await findings(page).count();
    await button(page, "Accept as normal").click();
    await expect(findings(page)).toHaveCount(before - 1);
  }
  await openTab(page, "Settings");
  await writeFile(info.outputPath("plan.json"), await saved(page, button(page, "Export plan")));
  await writeFile(info.outputPath(NAME), ORDERS);

  const command = [join(dist, "cli/assay.js"), "check", NAME, "--plan", "plan.json", "--json"];
  const report = JSON.parse(
    spawnSync(process.execPath, command, { cwd: info.outputDir, encoding: "utf8" }).stdout,
  );
  expect(report.findings.filter(({ status }) => status === "accepted")).toHaveLength(2);
  await expect(score(page)).toHaveText(String(report.score));
  await expect(page.getByRole("main")).toContainText(report.verdict);
});
