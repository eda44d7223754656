import { execFile } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { files } from "../../package.json";
import { dist, repository } from "../e2e/support/dist.ts";
import { csv, times } from "../support/check.ts";
import { shellWith } from "../support/command.ts";

const run = promisify(execFile);
const orders = (price: string) =>
  csv(
    "id,depot,price",
    ...times(60, (at) => [
      at + 1,
      at === 7 ? " North" : ["North", "South"][at % 2],
      at === 3 ? price : 5 + (at % 9),
    ]),
  );
const FILES = {
  "orders_2026-03.csv": orders("8"),
  "orders_2026-04.csv": orders("-4"),
  "depots_2026-04.csv": csv("depot", "North", "South"),
  "plan.json": { rules: [{ name: "Paid", type: "satisfiesExpression", expression: "price > 0" }] },
};

/** A folder in which the package is installed with only the files that it ships. */
function projectWith(own: Record<string, string | object> = {}) {
  const shell = shellWith({ ...FILES, ...own });
  const installed = (path: string) => shell.at(join("node_modules/assay", path));
  for (const path of ["package.json", ...files.filter((shipped) => !shipped.startsWith("dist"))])
    cpSync(join(repository, path), installed(path), { recursive: true });
  symlinkSync(dist, installed("dist"));
  /** What the body of a program returns. The program must end by itself, in silence. */
  async function program(body: string) {
    writeFileSync(
      shell.at("program.mjs"),
      `import { check, diff, fix } from "assay";
       import { writeFileSync } from "node:fs";
       writeFileSync("result", JSON.stringify(await (async () => { ${body} })()));`,
    );
    expect(await run(process.execPath, ["program.mjs"], { cwd: shell.folder })).toEqual({
      stdout: "",
      stderr: "",
    });
    return JSON.parse(readFileSync(shell.at("result"), "utf8"));
  }
  return { ...shell, program };
}

test("calls made at once give what the command line prints, and leave the process as it was", async () => {
  const { program, json, at } = projectWith();
  const { documents, listened, isPlain } = await program(`
    const listened = [];
    process.on("newListener", (event) => event.startsWith("SIG") && listened.push(event));
    const documents = await Promise.all([
      check("orders_2026-04.csv", { plan: "plan.json", out: "report.html", history: "h" }),
      check(["orders_2026-04.csv", "depots_2026-04.csv"], { engine: "wasm", values: false }),
      diff("orders_2026-03.csv", "orders_2026-04.csv", { key: "id" }),
      fix("orders_2026-04.csv", { out: "clean.csv" }),
    ]);
    const { isDeepStrictEqual } = await import("node:util");
    return { documents, listened, isPlain: isDeepStrictEqual(documents, JSON.parse(JSON.stringify(documents))) };`);
  expect({ listened, isPlain }).toEqual({ listened: [], isPlain: true });
  expect(["report.html", "h", "clean.csv"].filter((name) => !existsSync(at(name)))).toEqual([]);
  expect(documents[0].passed).toBe(false);
  expect(documents).toEqual([
    await json("check orders_2026-04.csv --plan plan.json --history other"),
    await json("check orders_2026-04.csv depots_2026-04.csv --no-values"),
    await json("diff orders_2026-03.csv orders_2026-04.csv --key id"),
    await json("fix orders_2026-04.csv --out clean.csv"),
  ]);
});

test("no process outlives its call", async () => {
  const children = await projectWith().program(`
    await check("orders_2026-04.csv", { plan: "plan.json" });
    await new Promise((resolve) => setTimeout(resolve));
    return process.getActiveResourcesInfo().filter((kind) => kind === "ProcessWrap");`);
  expect(children).toEqual([]);
});

test("bad input is rejected with its cause", async () => {
  const messages = await projectWith().program(`
    const calls = [
      check("nothing.csv"),
      check([]),
      check("orders_2026-04.csv", { histroy: "h" }),
      check("orders_2026-04.csv", { memory: "much" }),
      diff("orders_2026-03.csv"),
      diff("orders_2026-03.csv", "orders_2026-04.csv", { tolerance: -1 }),
      fix("orders_2026-04.csv", {}),
      fix("orders_2026-04.csv", { out: "orders_2026-04.csv" }),
    ];
    return (await Promise.allSettled(calls)).map(({ reason }) => String(reason));`);
  const causes = [
    "no such file",
    "must name a file",
    "history",
    "2GB",
    "newPath",
    "tolerance",
    "out",
    "being read",
  ];
  expect(messages).toEqual(
    causes.map((cause) => expect.stringMatching(new RegExp(`^UserError: .*${cause}`))),
  );
});

test("a warning goes to the call that it is about", async () => {
  const { program, assay, at } = projectWith();
  await assay("check orders_2026-03.csv --history h");
  const stored = readdirSync(at("h"), { recursive: true, encoding: "utf8" }).find((path) =>
    /runs.+json$/.test(path),
  );
  writeFileSync(at(`h/${stored}`), "{");
  const heard = await program(`
    const heard = { h: [], sound: [] };
    const checkInto = (history) => check("orders_2026-04.csv", { history, onWarning: (text) => heard[history].push(text) });
    await Promise.all(Object.keys(heard).map(checkInto));
    return heard;`);
  expect(heard).toEqual({ h: [expect.stringContaining("1 damaged record")], sound: [] });
});

test("the manual's examples run, and type-check with no other package", async () => {
  const examples = [...readFileSync("docs/node.md", "utf8").matchAll(/```ts\n(.*?)```/gs)].map(
    ([, code]) => code,
  );
  const { folder } = projectWith({
    "use.mts": `${examples.join("")}
      // @ts-expect-error
      export const misspelt = () => check("a.csv", { histroy: "h" });`,
    "tsconfig.json": { compilerOptions: { strict: true, module: "nodenext", target: "es2022", types: [] } },
  });
  await run(process.execPath, [join(repository, "node_modules/typescript/bin/tsc"), "-p", folder]);
  const { stdout } = await run(process.execPath, ["use.mjs"], { cwd: folder });
  expect(stdout).toContain("“Paid”");
});
