import type { MenuItemConstructorOptions as Item } from "electron";
import { describe, expect, test, vi } from "vitest";
import { menuTemplate } from "../../electron/menu.ts";

const flatten = (items: Item[]): Item[] =>
  items.flatMap((item) => [item, ...(Array.isArray(item.submenu) ? flatten(item.submenu) : [])]);

describe.each(["darwin", "win32", "linux"] as const)("the menu on %s", (system) => {
  const actions = { command: vi.fn(), openRecent: vi.fn(), clearRecent: vi.fn(), about: vi.fn() };
  const items = flatten(menuTemplate(system, ["/data/R&D.csv"], actions));
  const click = (label: string) => (items.filter((item) => item.label === label)[0].click as () => void)();

  test("has one About, one Quit, and no shortcut twice", () => {
    expect(items.filter((item) => item.label === "About Assay")).toHaveLength(1);
    expect(items.filter((item) => item.role === "quit")).toHaveLength(1);
    const shortcuts = items.flatMap((item) => item.accelerator ?? []);
    expect(shortcuts).toEqual([...new Set(shortcuts)]);
  });

  test("passes a command to the page", () => {
    click("Export…");
    expect(actions.command).toHaveBeenCalledExactlyOnceWith("export");
  });

  test("reopens a recent file with an ampersand in its name", () => {
    click("/data/R&&D.csv");
    expect(actions.openRecent).toHaveBeenCalledExactlyOnceWith("/data/R&D.csv");
  });
});
