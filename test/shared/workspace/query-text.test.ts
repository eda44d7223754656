import { expect, test } from "vitest";
import { asRuleQuery, firstQuery } from "../../../shared/workspace/query-text.ts";

test("the first query groups by a column with few values, or else shows some rows", () => {
  const id = { name: "id", type: "text", distinct: 900 } as const;
  expect(firstQuery([id, { name: 'size "EU"', type: "text", distinct: 4 }])).toContain(
    'GROUP BY "size ""EU"""',
  );
  expect(firstQuery([id])).toContain("LIMIT");
});

test("a query that becomes a rule calls its table data, unless a column has the dataset's name", () => {
  const source = "SELECT * FROM Fees WHERE kind = 'fees'";
  expect(asRuleQuery(source, "fees", ["kind"])).toBe(`SELECT * FROM "data" WHERE kind = 'fees'`);
  expect(asRuleQuery(source, "fees", ["kind", "fees"])).toBe(source);
});
