import { expect, test } from "vitest";
import { SKIP_REASONS } from "../../../shared/read/table.ts";
import { choicesMade, choicesOn, withLabel } from "../../../shared/workspace/line-choices.ts";

test.each([
  [SKIP_REASONS.above, ["This is data", "The header is here"]],
  [SKIP_REASONS.total, ["This is data"]],
  [SKIP_REASONS.upperHeader, ["The header is here"]],
  [SKIP_REASONS.comment, []],
])("a line skipped as %s is offered only what the reader would honour", (reason, titles) => {
  expect(choicesOn({ line: 2, reason, label: "Sum" }, {}).map(({ title }) => title)).toEqual(titles);
});

test("a label is on one list only", () => {
  expect(withLabel({ skipLines: ["Sum", "Mean"] }, "dataLines", "Sum")).toEqual({
    dataLines: ["Sum"],
    skipLines: ["Mean"],
  });
});

test("taking back the last label leaves no empty list in the plan", () => {
  expect(choicesMade({ skipLines: ["Sum"] })).toStrictEqual([
    { title: "“Sum” is no data", change: { skipLines: undefined } },
  ]);
});
