import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";

/** The folders of the core. Each imports only from those before it. */
const LAYERS =
  `basics parse table engine read profile changes findings scoring history layers expression query store rules fixes plan
  check delivery spark grid export workspace interop workbench`.split(/\s+/);

const core = join(import.meta.dirname, "../shared");
const layerOf = (path: string) => relative(core, path).split(sep)[0];

test("a folder of the core imports only from the folders before it", () => {
  const files = readdirSync(core, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".ts"),
  );
  const upward = files.flatMap((name) => {
    const file = join(core, name);
    expect(LAYERS).toContain(layerOf(file));
    const imported = readFileSync(file, "utf8").matchAll(/(?:from |import\()"(\.[^"]+)"/g);
    return [...imported]
      .map(([, path]) => join(dirname(file), path))
      .filter((target) => LAYERS.indexOf(layerOf(target)) > LAYERS.indexOf(layerOf(file)))
      .map((target) => `${name} imports ${relative(core, target)}`);
  });

  expect(files.length).toBeGreaterThan(LAYERS.length);
  expect(upward).toEqual([]);
});
