import { expect, test } from "vitest";
import * as z from "zod";
import { groupBy } from "../../shared/basics/lists.ts";
import { capitalize } from "../../shared/basics/wording.ts";
import { RULE_TYPES } from "../../shared/rules/catalogue/index.ts";
import { hasSql, isOnRows } from "../../shared/rules/definition.ts";

const OPENING = `<!-- biome-ignore-all format: generated -->

# Rule catalogue

The ${RULE_TYPES.length} types of rule, by dimension. [Rules](rules.md) covers what they share, and [Scoring](scoring.md) their weights.
This page is generated from \`shared/rules/catalogue\` by \`npx vitest run test/docs -u\`.

- A **Table** rule judges the table as a whole; the others judge each row.
- **Columns** says how many a rule takes and how it reads them: \`text\` as written, \`number\`, \`time\` (a date or timestamp),
  \`clock\` (also a time of day), \`typed\` (the column's own type), \`any\` (the same, with invalid values as their text) or \`alike\` (as the first's kind).
- **Spark** says whether it runs with [\`--engine spark\`](spark.md), as ${RULE_TYPES.filter(hasSql).length} types do.
- A parameter in **bold** is required. A default follows \`=\`. A type with \`min\` and \`max\` needs at least one of them.`;

const code = (text) => `\`${text}\``;
const row = (...cells) => `| ${cells.join(" | ")} |`;

function columnsOf({ reads, min, max, labels, defaultsToAll }) {
  if (max === 0) return "";
  if (labels) return labels.map((label, at) => `${label}: ${code(reads[at] ?? reads[0])}`).join("<br>");
  if (max === 1) return code(reads[0]);
  return `${code(reads[0])}, ${defaultsToAll ? "all unless named" : `${min} or more`}`;
}

function parametersOf(params) {
  const { properties, required = [] } = z.toJSONSchema(params, { io: "input" });
  const lines = Object.entries(properties).map(([name, schema]) => {
    const key = required.includes(name) ? `**${code(name)}**` : code(name);
    const usual = schema.default === undefined ? "" : ` = ${code(JSON.stringify(schema.default))}`;
    const choices = (schema.enum ?? schema.items?.enum)?.map(code).join(", ");
    return `${key}${usual}: ${schema.description}${choices ? ` (${choices})` : ""}`;
  });
  return lines.join("<br>");
}

function entryOf(definition) {
  const { type, title, synonyms, about, weight, columns, params } = definition;
  return row(
    `${code(type)}<br>${title}${synonyms ? `<br>*${synonyms.join(", ")}*` : ""}`,
    !isOnRows(definition) ? `**Table.** ${about}` : about,
    columnsOf(columns),
    parametersOf(params),
    hasSql(definition) ? ["Yes", definition.sqlLimit ?? []].flat().join(": ") : "No",
    weight,
  );
}

test("the catalogue in the docs is that of the definitions", async () => {
  const sections = [...groupBy(RULE_TYPES, ({ dimension }) => dimension)].map(([dimension, types]) =>
    [
      `## ${capitalize(dimension)}\n`,
      row("Type, *other names*", "Passes when", "Columns", "Parameters", "Spark", "Weight"),
      "|---|---|---|---|---|--:|",
      ...types.map(entryOf),
    ].join("\n"),
  );
  await expect(`${[OPENING, ...sections].join("\n\n")}\n`).toMatchFileSnapshot("../../docs/catalogue.md");
});
