import { cp, mkdir, readdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { extractAll } from "@electron/asar";
import { Arch, build, Platform } from "electron-builder";
import { dist, repository } from "./support/dist.ts";
import { expect, test } from "./support/fixtures.ts";

const work = join(dist, "asar");
const unpacked = join(work, "unpacked");

test.use({ appFolder: join(unpacked, "dist/renderer") });

/** Packs the app as the installers do, around an empty file in place of Electron, and unpacks it again. */
test.beforeAll(async () => {
  const projectDir = join(work, "project");
  const electronDist = join(work, "electron");
  await rm(work, { recursive: true, force: true });
  await mkdir(join(electronDist, "resources"), { recursive: true });
  await writeFile(join(electronDist, "electron"), "");
  for (const name of ["package.json", "electron-builder.yml", "LICENSE", "assets/icon.png"]) {
    await cp(join(repository, name), join(projectDir, name));
  }
  for (const name of ["cli", "electron", "preload", "renderer"]) {
    await cp(join(dist, name), join(projectDir, "dist", name), { recursive: true });
  }
  await symlink(join(repository, "node_modules"), join(projectDir, "node_modules"), "junction");
  await build({
    projectDir,
    targets: Platform.LINUX.createTarget("dir", Arch.x64),
    config: { electronDist, electronFuses: null },
  });
  extractAll(join(projectDir, "release/linux-unpacked/resources/app.asar"), unpacked);
  await rm(projectDir, { recursive: true });
});

test("app.asar holds the shell and the window, and no packages or source maps", async () => {
  expect((await readdir(unpacked)).sort()).toEqual(["LICENSE", "dist", "package.json"]);
  expect((await readdir(join(unpacked, "dist"))).sort()).toEqual(["electron", "preload", "renderer"]);
  const files = await readdir(unpacked, { recursive: true });
  const { main } = JSON.parse(await readFile(join(unpacked, "package.json"), "utf8"));
  expect(files).toEqual(expect.arrayContaining([join(main), join("dist/preload/preload.cjs")]));
  expect(files.filter((file) => file.endsWith(".map"))).toEqual([]);
});

test("the packed window loads under the shell's headers", async ({ page }) => {
  const response = await page.goto("/");
  expect(response?.headers()["content-security-policy"]).toContain("default-src 'none'");
  await expect(page).toHaveTitle(/Assay/);
  await expect(page.locator("#root")).not.toBeEmpty();
});

test("the packed licences cover the page and the worker", async ({ request }) => {
  const text = await (await request.get("/licences.txt")).text();
  expect(text).toMatch(/^react-dom \S+ \(MIT\)/m);
  expect(text).toMatch(/^@duckdb\/duckdb-wasm \S+ \(MIT\)/m);
});
