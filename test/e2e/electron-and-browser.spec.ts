import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { build } from "vite";
import { dist, repository } from "./support/dist.ts";
import { expect, test } from "./support/fixtures.ts";

const probe = join(import.meta.dirname, "support/probe");
const appFolder = join(dist, "probe");

test.use({ appFolder });

test.beforeAll(() =>
  build({
    configFile: join(repository, "vite.config.ts"),
    root: probe,
    logLevel: "warn",
    environments: { client: { build: { outDir: appFolder } } },
  }),
);

test.describe("the policy", () => {
  test.beforeEach(({ page }) => page.goto("/"));

  test("lets the worker compile code and WASM", async ({ page }) => {
    expect(await page.evaluate("runWorker()")).toBe(42);
  });

  test("lets the worker share memory", async ({ page }) => {
    const [worker] = await Promise.all([page.waitForEvent("worker"), page.evaluate("runWorker()")]);
    expect(await worker.evaluate("[crossOriginIsolated, typeof SharedArrayBuffer]")).toEqual([
      true,
      "function",
    ]);
  });

  test("refuses the page eval", async ({ page, faults }) => {
    await page.evaluate(`setTimeout("document.title = 'evaluated'")`);
    await expect.poll(() => faults.join()).toContain("script-src refused eval");
    await expect(page).toHaveTitle("Probe");
    await page.close();
    faults.length = 0;
  });

  test("applies a style only if it has the page's nonce", async ({ page, faults }) => {
    await page.evaluate(() => {
      const nonce = document.querySelector<HTMLElement>("meta[property=csp-nonce]")?.nonce;
      const style = (fields: object) => Object.assign(document.createElement("style"), fields);
      document.head.append(
        style({ nonce, textContent: "button { width: 100px }" }),
        style({ textContent: "button { width: 200px }" }),
      );
    });
    await expect(page.getByRole("button")).toHaveCSS("width", "100px");
    await expect.poll(() => faults.join()).toContain("style-src-elem refused inline");
    await page.close();
    faults.length = 0;
  });
});

test.describe("Platform in a browser", () => {
  test("picks several files", async ({ page }) => {
    await page.goto("/");
    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button").click();
    const csv = (name: string) => ({ name, mimeType: "text/csv", buffer: Buffer.from("id") });
    await (await chooser).setFiles([csv("a.csv"), csv("b.csv")]);
    await expect(page.getByRole("listitem")).toHaveText(["a.csv: id", "b.csv: id"]);
  });

  test("saves under the suggested name", async ({ page }) => {
    await page.goto("/");
    const started = page.waitForEvent("download");
    await page.evaluate(`platform.save(new Blob(["report"]), "orders.html")`);
    const download = await started;
    expect(download.suggestedFilename()).toBe("orders.html");
    expect(await readFile(await download.path(), "utf8")).toBe("report");
  });

  test.describe("with a file from `assay open`", () => {
    test.use({ handedFile: join(repository, "LICENSE") });

    test("receives it once, and explains a second try", async ({ page, workbench }) => {
      await page.goto(workbench.url);
      await expect(page.getByRole("listitem")).toHaveText([/^LICENSE: MIT/]);
      await expect(page).toHaveURL("/");
      await page.goto(workbench.url);
      await expect(page.getByRole("listitem").last()).toHaveText("LICENSE could not be read. Open it again.");
    });
  });
});

test.describe("Platform with a stand-in for the desktop shell", () => {
  test("gives the menu's Undo to a text field that has the focus, else to the app", async ({ page }) => {
    await page.addInitScript(`assayShell = { onFiles() {}, onCommand(listener) { window.menu = listener } }`);
    await page.goto("/");
    await page.getByLabel("Text").pressSequentially("typo");
    await page.evaluate(`menu("undo")`);
    await expect(page.getByLabel("Text")).toHaveValue("");
    await page.getByLabel("Text").blur();
    await page.evaluate(`menu("undo")`);
    await expect(page.getByRole("listitem")).toHaveText(["undo"]);
  });
});
