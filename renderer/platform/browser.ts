import { fetchFile, pickFiles } from "./files.ts";
import { HANDED_FILE_FRAGMENT } from "./host.ts";
import type { Platform } from "./platform.ts";

/** Browsers read a download's blob some time after the click. */
const DOWNLOAD_GRACE_MS = 60_000;

export const browserPlatform: Platform = {
  pickFiles,

  // A download, since `showSaveFilePicker` empties the chosen file before the page can see which it is.
  async save(content, suggestedName) {
    const href = URL.createObjectURL(content);
    Object.assign(document.createElement("a"), { href, download: suggestedName }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_GRACE_MS);
    return true;
  },

  onFiles(listener) {
    function takeFromAddress() {
      if (!location.hash.startsWith(`${HANDED_FILE_FRAGMENT}/file/`)) return;
      const address = location.hash.slice(HANDED_FILE_FRAGMENT.length);
      // The address works once, so a reload must not try it again.
      history.replaceState(null, "", location.pathname);
      listener(Promise.all([fetchFile(address)]));
    }
    takeFromAddress();
    addEventListener("hashchange", takeFromAddress);
    return () => removeEventListener("hashchange", takeFromAddress);
  },

  // A browser has no menu of Assay's and no recent files.
  onCommand: () => () => {},
  noteDropped() {},
};
