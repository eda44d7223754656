import { readFile } from "node:fs/promises";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Locator, type Page } from "@playwright/test";
import { TIME_LIMIT } from "../../../shared/engine/connection.ts";

export type Files = Record<string, string | Uint8Array>;

const ALL_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice", "experimental"];

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole("button", { name, exact: true });
export const findings = (page: Page) => page.getByRole("listbox", { name: "Findings" }).getByRole("option");
export const notes = (page: Page) => page.getByRole("listbox", { name: "Notes" }).getByRole("option");
export const unfoldNotes = (page: Page) => button(page, /^\d+ notes?$/).click();
export const detail = (page: Page) => page.getByRole("article");
export const score = (page: Page) => button(page, /^Score \d+/).locator("strong");
export const runs = (page: Page) =>
  page.getByRole("combobox", { name: "Run", exact: true }).locator("option");
export const grid = (page: Page) => page.getByRole("grid", { name: "Rows" });
export const ruleRow = (page: Page, text: string) =>
  page.getByRole("table", { name: "Rules" }).getByRole("row").filter({ hasText: text });
export const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

export const dialog = (page: Page) => page.getByRole("dialog");
export const title = (page: Page) => page.getByRole("heading", { level: 1 });

export async function choose(page: Page, menu: string, name: string) {
  await button(page, menu).click();
  await page.getByRole("menuitem", { name }).click();
}

export async function openDataset(page: Page, name: string) {
  await button(page.getByRole("navigation"), name).click();
  await expect(title(page)).toHaveText(name);
}

export const openRun = (page: Page, label: string) =>
  page.getByRole("combobox", { name: "Run", exact: true }).selectOption({ label });

/** Gives the dataset on screen a plan, and leaves its Rules tab open. */
export async function importPlan(page: Page, plan: object) {
  await openTab(page, "Rules");
  await pick(page, button(page, "Import a contract"), "plan.json", JSON.stringify(plan));
  await expect(page.getByText("Imported “plan.json”")).toBeVisible();
}

/** Keeps every message from the worker, until the function that it gives is called. That says how many waited. */
export async function holdWorker(page: Page) {
  await page.evaluate(`const post = Worker.prototype.postMessage, held = [];
    Worker.prototype.postMessage = function (...message) { held.push(() => post.apply(this, message)) };
    window.letGo = () => { Worker.prototype.postMessage = post; for (const send of held) send(); return held.length }; 0`);
  return () => page.evaluate<number>("letGo()");
}

/** Runs code in the worker that holds the tables. It starts others, and the page lists them all. */
export async function inWorker(page: Page, code: string) {
  const find = () => page.workers().findLast((worker) => /\/main-[^/]*$/.test(worker.url()));
  await expect.poll(find).toBeDefined();
  await find()?.evaluate(`${code}; 0`);
  return find();
}

/** Multiplies the time that a query may take. Gives the worker, whose timers of that length are all such limits. */
export const scaleTimeLimit = (page: Page, factor: number) =>
  inWorker(
    page,
    `self.realTimeout ??= setTimeout;
    self.setTimeout = (work, ms, ...rest) => realTimeout(work, ms >= ${1000 * TIME_LIMIT.seconds} ? ms * ${factor} : ms, ...rest)`,
  );

/** Drops files on the window, as a file manager would. */
export async function drop(page: Page, files: Files) {
  const encoded = Object.entries(files).map(([name, content]) => [
    name,
    Buffer.from(content).toString("base64"),
  ]);
  const dataTransfer = await page.evaluateHandle((given) => {
    const transfer = new DataTransfer();
    for (const [name, text] of given) {
      transfer.items.add(new File([Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))], name));
    }
    return transfer;
  }, encoded);
  // A page that has only just loaded may not be listening yet. One that is takes the drag.
  await page.waitForFunction(
    (transfer) => !dispatchEvent(new DragEvent("dragover", { dataTransfer: transfer, cancelable: true })),
    dataTransfer,
  );
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
}

/** Drops a real file or folder. */
export async function dropFromDisk(page: Page, path: string) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const)
    await session.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
}

/** Drops files, and waits until the last one's run is on screen. */
export async function check(page: Page, files: Files) {
  await drop(page, files);
  await expect(page.getByRole("group", { name: "Read as" })).toContainText(Object.keys(files).at(-1) ?? "");
}

/** Answers the file dialog that a click opens. */
export async function pick(page: Page, opener: Locator, name: string, content: string) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), opener.click()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
}

/** The file that a click saves. */
export async function savedBytes(page: Page, saver: Locator) {
  const [download] = await Promise.all([page.waitForEvent("download"), saver.click()]);
  return readFile(await download.path());
}

export const saved = async (page: Page, saver: Locator) => (await savedBytes(page, saver)).toString();

/** Opens the rule editor for the first type that a search finds. */
export async function startRule(page: Page, search: string) {
  await button(page, "Add rule").click();
  await page.getByRole("searchbox", { name: "Search types" }).fill(search);
  await page.keyboard.press("Enter");
  return page.getByRole("region", { name: "Rule editor" });
}

export async function addTo(picker: Locator, text: string) {
  await picker.fill(text);
  await picker.press("Enter");
  await picker.page().keyboard.press("Tab");
}

/** Runs axe on what is on screen. The second theme changes only colours, so only those are checked again. */
export async function expectAccessible(page: Page) {
  const audits = {
    dark: new AxeBuilder({ page }).withRules(["color-contrast", "link-in-text-block"]),
    light: new AxeBuilder({ page }).withTags(ALL_RULES),
  };
  for (const [colorScheme, audit] of Object.entries(audits)) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await audit.setLegacyMode().analyze();
    const faults = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
    expect.soft(faults, colorScheme).toEqual([]);
  }
}

/** Carries out the first thing that the search finds, by keyboard. */
export async function search(page: Page, words: string, found: string) {
  await page.keyboard.press("ControlOrMeta+k");
  await expect(page.getByRole("combobox", { name: "Search" })).toBeFocused();
  await page.keyboard.type(words);
  await expect(page.getByRole("listbox", { name: "Results" }).locator("[data-focused]")).toContainText(found);
  await page.keyboard.press("Enter");
}

/** Makes every write to the workspace fail as on a full disk, until the function that it gives is called. */
export async function fillStore(page: Page) {
  await page.evaluate(`const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException("No room", "QuotaExceededError") };
    window.makeRoom = () => { IDBObjectStore.prototype.put = put }; 0`);
  return () => page.evaluate("makeRoom()");
}
