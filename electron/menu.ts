import type { MenuItemConstructorOptions as Item } from "electron";
import type { MenuCommand } from "../renderer/platform/host.ts";

export interface MenuActions {
  command(command: MenuCommand): void;
  openRecent(path: string): void;
  clearRecent(): void;
  about(): void;
}

const SEPARATOR: Item = { type: "separator" };

export function menuTemplate(
  system: NodeJS.Platform,
  recent: readonly string[],
  actions: MenuActions,
): Item[] {
  const mac = system === "darwin";
  const onMac = (...items: Item[]) => (mac ? items : []);
  const elsewhere = (...items: Item[]) => (mac ? [] : items);
  const command = (id: MenuCommand, label: string, accelerator?: string): Item => ({
    id,
    label,
    accelerator,
    click: () => actions.command(id),
  });
  const about: Item = { label: "About Assay", click: actions.about };

  return [
    ...onMac({
      label: "Assay",
      submenu: [
        about,
        SEPARATOR,
        { role: "services" },
        SEPARATOR,
        { role: "hide" },
        { role: "hideOthers" },
        { role: "unhide" },
        SEPARATOR,
        { role: "quit" },
      ],
    }),
    {
      label: "&File",
      submenu: [
        command("open", "Open…", "CmdOrCtrl+O"),
        { id: "recent", label: "Open Recent", submenu: recentItems(recent, actions) },
        SEPARATOR,
        command("export", "Export…", "CmdOrCtrl+E"),
        SEPARATOR,
        command("backup", "Back Up Workspace…"),
        command("restore", "Restore Workspace…"),
        SEPARATOR,
        { role: mac ? "close" : "quit" },
      ],
    },
    {
      label: "&Edit",
      submenu: [
        command("undo", "Undo", "CmdOrCtrl+Z"),
        command("redo", "Redo", system === "win32" ? "Ctrl+Y" : "Shift+CmdOrCtrl+Z"),
        SEPARATOR,
        { role: "cut" },
        { role: "copy" },
        { role: "paste" },
        { role: "selectAll" },
        SEPARATOR,
        command("search", "Search…", "CmdOrCtrl+K"),
      ],
    },
    {
      label: "&View",
      submenu: [
        { role: "resetZoom" },
        { role: "zoomIn" },
        { role: "zoomOut" },
        SEPARATOR,
        { role: "togglefullscreen" },
      ],
    },
    ...onMac({ role: "windowMenu" }),
    {
      role: "help",
      submenu: [command("shortcuts", "Keyboard Shortcuts", "CmdOrCtrl+/"), ...elsewhere(SEPARATOR, about)],
    },
  ];
}

function recentItems(recent: readonly string[], actions: MenuActions): Item[] {
  return [
    // A lone ampersand would mark the next letter as the item's access key.
    ...recent.map((path) => ({ label: path.replaceAll("&", "&&"), click: () => actions.openRecent(path) })),
    SEPARATOR,
    { label: "Clear Recent", enabled: recent.length > 0, click: actions.clearRecent },
  ];
}
