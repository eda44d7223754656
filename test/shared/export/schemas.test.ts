import { expect, it } from "vitest";
import { jsonSchemaOf } from "../../../shared/export/schemas.ts";

it.each(["plan", "library", "report"])(
  "ships the current JSON Schema of a %s (refresh it with vitest -u)",
  async (name) => {
    const text = `${JSON.stringify(jsonSchemaOf(name), null, 1)}\n`;
    await expect(text).toMatchFileSnapshot(`../../../assets/schemas/${name}.schema.json`);
  },
);
