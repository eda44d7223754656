import { expect, test } from "vitest";
import { ROW_HEIGHT, scrolling } from "../../renderer/features/data/geometry.ts";

const HEIGHT = 437;

test.each([3, 1200, 5_000_000, 50_000_000])("any of %i rows can be scrolled wholly into sight", (rows) => {
  const { at, revealing, scrollHeight } = scrolling(rows, HEIGHT);
  const furthest = Math.max(0, scrollHeight - HEIGHT);
  expect(scrollHeight).toBeLessThan(33_000_000 / 4);
  for (const row of [0, 1, Math.floor(rows / 3), rows - 1]) {
    for (const from of [0, furthest]) {
      const scrollTop = Math.min(furthest, revealing(row, from));
      const top = at(scrollTop).origin + row * ROW_HEIGHT - scrollTop;
      expect(top).toBeGreaterThan(-0.01);
      expect(top + ROW_HEIGHT).toBeLessThan(HEIGHT + 0.01);
    }
  }
});
