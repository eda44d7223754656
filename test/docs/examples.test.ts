import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { DeliveryPlan } from "../../shared/delivery/plan.ts";
import { parsePlan } from "../../shared/plan/plan.ts";
import { Library } from "../../shared/rules/library.ts";
import { shellWith } from "../support/command.ts";

const PAGES = [
  "README.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(page, "utf8");
const blocksIn = (page, language) =>
  [...textOf(page).matchAll(new RegExp(`\`\`\`(?:${language})\\n(.*?)\`\`\``, "gs"))].map(
    ([, block]) => block,
  );

test("the command line's example prints what its page shows", async () => {
  const page = "docs/command-line.md";
  const files = [...textOf(page).matchAll(/^`(\S+)`:\n\n```\w+\n(.*?)```/gms)].map(([, name, content]) => [
    name,
    content,
  ]);
  const { assay } = shellWith(Object.fromEntries(files));
  const steps = blocksIn(page, "console").join("").split("$ assay ").slice(1);
  expect(steps).not.toEqual([]);
  for (const [words, ...lines] of steps.map((step) => step.trim().split("\n"))) {
    const { stdout } = await assay(words);
    for (const line of lines) expect(stdout).toContain(line);
  }
});

test("every plan and library in the docs is sound", () => {
  const documents = PAGES.flatMap((page) => blocksIn(page, "json|yaml")).map((block) => parse(block));
  expect(documents.length).toBeGreaterThan(5);
  for (const document of documents) {
    if ("groups" in document) Library.parse(document);
    else if ("tables" in document) DeliveryPlan.parse(document);
    else parsePlan(Array.isArray(document) ? { rules: document } : document);
  }
});

test.each(PAGES)("the links of %s lead somewhere", (page) => {
  const targets = [...textOf(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(dirname(page), target)))).toEqual([]);
});
