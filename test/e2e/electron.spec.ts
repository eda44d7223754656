import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { _electron, type ElectronApplication, expect, test } from "@playwright/test";
import { installedElectron } from "../../cli/serve/desktop.ts";
import { named, shop } from "../support/shop.ts";
import { dist, repository } from "./support/dist.ts";
import { button, dialog, dropFromDisk, openTab } from "./support/window.ts";

const executablePath = installedElectron(join(repository, "node_modules/electron"));
const NOT_RUN =
  "The desktop app was NOT tested: Electron's binary is not installed. Get it with `npm start`.";

test("the desktop app starts confined, takes a file and a folder, copies and saves", async () => {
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

    await test.step("a folder is checked in the workers, and its files cannot be saved over", async () => {
      const folder = test.info().outputPath("shop");
      await mkdir(folder);
      for (const [name, text] of Object.entries(named(shop({ without: [4] }))))
        await writeFile(join(folder, name), text);
      await dropFromDisk(page, folder);
      await expect(page.getByRole("figure")).toContainText("2 orphans");
      await app.evaluate(
        ({ dialog }, filePath) => {
          dialog.showSaveDialog = async () => ({ canceled: false, filePath });
          dialog.showMessageBox = async () => ({ response: 1, checkboxChecked: false });
        },
        join(folder, "orders.csv"),
      );
      expect(await page.evaluate(`assayShell.save(new ArrayBuffer(1), "orders.csv")`)).toBe(false);
    });

    await test.step("the message to the sender reaches the clipboard", async () => {
      await button(page, "Write to the sender").click();
      await button(page, "Copy").click();
      await expect.poll(() => app.evaluate(({ clipboard }) => clipboard.readText())).toContain("customer_id");
      await button(page, "Close").click();
    });

    await test.step("one click saves several files in turn", async () => {
      await app.evaluate(({ dialog }, folder) => {
        dialog.showSaveDialog = async (_, { defaultPath }) => ({
          canceled: false,
          filePath: `${folder}/${defaultPath}`,
        });
      }, test.info().outputPath());
      await button(page, "2 orphans").click();
      await openTab(page, "Fixes");
      await button(page, "Save a copy").click();
      await button(dialog(page), "Save").click();
      await expect
        .poll(async () =>
          (await readdir(test.info().outputPath())).filter((name) => /^orders.+\.csv$/.test(name)),
        )
        .toHaveLength(2);
    });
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
