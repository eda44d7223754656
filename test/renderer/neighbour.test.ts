import { expect, test } from "vitest";
import { neighbourOf } from "../../renderer/features/findings/neighbour.ts";

test.each([
  [["b"], "c"],
  [["a", "c"], "b"],
  [["c", "d"], "b"],
  [["a", "b", "c", "d"], undefined],
])("once %j leave the list, %s is selected", (leaving, selected) => {
  expect(neighbourOf(["a", "b", "c", "d"], leaving)).toBe(selected);
});
