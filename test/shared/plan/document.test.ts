import { expect, test } from "vitest";
import { readDocument } from "../../../shared/plan/document.ts";
import { fileOf } from "../../support/check.ts";
import { checkRule } from "../../support/rules.ts";

const documentOf = (yaml: string) => readDocument(fileOf(yaml, "plan.yaml"));

test("numbers keep their spelling as keys and in lists of values, and nowhere else", async () => {
  expect(
    await documentOf("{ map: { 01: January, 1.10: x }, values: [1.10, 2.0, 3, 007], min: 1.10 }"),
  ).toEqual({
    map: { "01": "January", "1.10": "x" },
    values: ["1.10", "2.0", 3, "007"],
    min: 1.1,
  });
});

test.each([[["1", "2", "3"]], [["1.0", "2.00", "3.5"]]])(
  "a listed 1.0 meets the number 1 among %s",
  async (x) => {
    const { flagged } = await checkRule(
      { x },
      { type: "expectedValues", columns: ["x"], values: ["1.0", "2.0"] },
    );
    expect(flagged).toEqual([3]);
  },
);

test("a value that would be rounded is refused", async () => {
  await expect(documentOf("value: 9007199254740993")).rejects.toThrow("more digits than a value can keep");
  expect(await documentOf("value: 9007199254740992")).toEqual({ value: 2 ** 53 });
});
