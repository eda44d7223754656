import { afterEach, expect, test, vi } from "vitest";
import { downloadElectron, installedElectron } from "../../cli/serve/desktop.ts";
import { folderWith } from "../electron/folder.ts";

const INSTALLER = `require("node:fs").writeFileSync(__dirname + "/path.txt", "electron")`;

afterEach(() => vi.unstubAllGlobals());

test("finds no Electron unless the binary is really there", () => {
  expect(installedElectron(folderWith()())).toBeUndefined();
  expect(installedElectron(folderWith({ "path.txt": "electron" })())).toBeUndefined();
});

test("runs the installer when the download can be reached", async () => {
  vi.stubGlobal("fetch", async () => new Response());
  const at = folderWith({ "install.js": INSTALLER, "dist/electron": "" });
  expect(await downloadElectron(at(), () => {})).toBe(at("dist/electron"));
});

test("gives up when the installer fails", async () => {
  vi.stubGlobal("fetch", async () => new Response());
  expect(await downloadElectron(folderWith({ "install.js": "process.exit(1)" })(), () => {})).toBeUndefined();
});

test("starts no download on a closed network", async () => {
  vi.stubGlobal("fetch", () => Promise.reject(new TypeError("fetch failed")));
  const onStart = vi.fn();
  expect(await downloadElectron(folderWith({ "install.js": INSTALLER })(), onStart)).toBeUndefined();
  expect(onStart).not.toHaveBeenCalled();
});
