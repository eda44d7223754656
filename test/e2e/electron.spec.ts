import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { _electron, type ElectronApplication, expect, test } from "@playwright/test";
import { installedElectron } from "../../cli/serve/desktop.ts";
import { dist, repository } from "./support/dist.ts";

const executablePath = installedElectron(join(repository, "node_modules/electron"));
const NOT_RUN =
  "The desktop app was NOT tested: Electron's binary is not installed. Get it with `npm start`.";

test("the desktop app starts confined, takes a file and saves one", async () => {
  if (!executablePath) console.warn(NOT_RUN);
  test.skip(!executablePath, NOT_RUN);

  const data = test.info().outputPath("orders.csv");
  const report = test.info().outputPath("report.html");
  await writeFile(data, "id,amount\n1,10\n2,20\n");
  const app = await _electron.launch({
    executablePath,
    args: [join(dist, "electron/main.js"), `--user-data-dir=${test.info().outputPath("profile")}`, data],
  });
  try {
    const page = await app.firstWindow();
    await expect(page).toHaveURL("assay://app/");
    await expect(page.locator("#root")).not.toBeEmpty();
    expect(await page.evaluate("[typeof require, typeof process]")).toEqual(["undefined", "undefined"]);
    expect(await page.evaluate(`window.open("/")`)).toBeNull();
    await expect.poll(() => recentFiles(app)).toContain(data);

    await app.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, report);
    expect(await page.evaluate(`assayShell.save(new TextEncoder().encode("ok").buffer, "a.html")`)).toBe(
      true,
    );
    expect(await readFile(report, "utf8")).toBe("ok");
  } finally {
    await app.close();
  }
});

function recentFiles(app: ElectronApplication) {
  return app.evaluate(({ Menu }) =>
    Menu.getApplicationMenu()
      ?.getMenuItemById("recent")
      ?.submenu?.items.map((item) => item.label),
  );
}
