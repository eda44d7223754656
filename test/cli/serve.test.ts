import { rmSync } from "node:fs";
import { get, type IncomingMessage, type RequestOptions } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { openWorkbench } from "../../cli/serve/open.ts";
import { HANDED_FILE_FRAGMENT } from "../../renderer/platform/host.ts";
import { NONCE_PLACEHOLDER } from "../../renderer/policy.ts";
import { UserError } from "../../shared/basics/errors.ts";
import { folderWith } from "../electron/folder.ts";

const DATA = "café #1 100%.csv";

async function start() {
  const at = folderWith({
    "app/index.html": `<meta nonce="${NONCE_PLACEHOLDER}">`,
    "app/assets/page.js": "",
    "app/assets/engine.wasm": "",
    "app/worker/main.js": "",
    "app-private/notes.txt": "private",
    [DATA]: "id\n1\n",
  });
  const { origin, url, close } = await openWorkbench({
    appFolder: at("app"),
    file: at(DATA),
    port: 0,
    launch: false,
  });
  onTestFinished(close);
  /** Sends the path and headers as given, where `fetch` would tidy them. */
  const status = async (options: RequestOptions) =>
    (await new Promise<IncomingMessage>((resolve) => get(origin, options, resolve))).resume().statusCode;
  return { at, origin, status, filePath: url.split(HANDED_FILE_FRAGMENT)[1] };
}

test("gives each page a fresh nonce that its policy names", async () => {
  const { origin } = await start();
  const [first, second] = await Promise.all([fetch(origin), fetch(origin)]);
  const nonce = (await first.text()).split('"')[1];
  expect(first.headers.get("Content-Security-Policy")).toContain(`'nonce-${nonce}'`);
  expect(await second.text()).not.toContain(nonce);
});

test("allows eval to the worker's script alone", async () => {
  const { origin } = await start();
  const allowsEval = async (path: string) =>
    (await fetch(origin + path)).headers.get("Content-Security-Policy")?.includes("eval");
  expect(await Promise.all(["/", "/assets/page.js", "/worker/main.js"].map(allowsEval))).toEqual([
    false,
    false,
    true,
  ]);
});

test("sends the page, its workers and all that they fetch with the headers of an isolated page", async () => {
  const { origin, filePath } = await start();
  for (const path of ["/", "/assets/page.js", "/assets/engine.wasm", "/worker/main.js", filePath])
    expect(Object.fromEntries((await fetch(origin + path)).headers), path).toMatchObject({
      "cross-origin-opener-policy": "same-origin",
      "cross-origin-embedder-policy": "require-corp",
      "cross-origin-resource-policy": "same-origin",
    });
});

test("serves the given file once, and only with its token", async () => {
  const { origin, status, filePath } = await start();
  expect(await status({ path: `/file/guess/${encodeURIComponent(DATA)}` })).toBe(404);
  expect(await (await fetch(origin + filePath)).text()).toBe("id\n1\n");
  expect(await status({ path: filePath })).toBe(404);
});

test("keeps serving when the file has gone", async () => {
  const { at, status, filePath } = await start();
  rmSync(at(DATA));
  expect([await status({ path: filePath }), await status({ path: "/" })]).toEqual([404, 200]);
});

test("serves nothing outside the app", async () => {
  const { status } = await start();
  for (const path of [
    "/../app-private/notes.txt",
    "/%2e%2e%2fapp-private/notes.txt",
    "/assets",
    "/%",
    "/%00",
  ]) {
    expect(await status({ path }), path).toBe(404);
  }
});

test("answers only GET, and only under its own name", async () => {
  const { origin, status, filePath } = await start();
  expect(origin).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect(await status({ path: filePath, headers: { Host: "rebound.example" } })).toBe(403);
  expect(await status({ path: filePath, method: "POST" })).toBe(405);
});

test("says when the port is taken", async () => {
  const port = Number(new URL((await start()).origin).port);
  await expect(openWorkbench({ port, launch: false })).rejects.toThrow(`Port ${port} is in use`);
});

test.each([Number.NaN, -1, 1.5, 65536])("refuses the port %d", async (port) => {
  await expect(openWorkbench({ port, launch: false })).rejects.toThrow(UserError);
});

test("explains a missing file, and a folder", async () => {
  const at = folderWith();
  const open = (file: string) => openWorkbench({ file, port: 0, launch: false });
  await expect(open(at("a.csv"))).rejects.toEqual(new UserError(`There is no file at ${at("a.csv")}.`));
  await expect(open(at())).rejects.toEqual(new UserError(`${at()} is not a file.`));
});
