import { expect, it } from "vitest";
import { jsonSchemaOf } from "../../../shared/export/schemas.ts";
import { declarationsOf } from "../../support/declarations.ts";

it.each(["plan", "library", "report"])(
  "ships the current JSON Schema of a %s (refresh it with vitest -u)",
  async (name) => {
    const text = `${JSON.stringify(jsonSchemaOf(name), null, 1)}\n`;
    await expect(text).toMatchFileSnapshot(`../../../assets/schemas/${name}.schema.json`);
  },
);

it("ships the current types of a report (refresh them with vitest -u)", async () => {
  const Report = jsonSchemaOf("report");
  const { findings, changes } = Report.properties;
  const types = declarationsOf({ Report, Finding: findings.items, Changes: changes });
  await expect(`// Generated from report.schema.json.\n\n${types}`).toMatchFileSnapshot(
    "../../../assets/schemas/report.d.ts",
  );
});
