import { DATA_EXTENSIONS } from "./host.ts";

/** A file input shows the native dialog, and its files are read from disk on demand, never copied. */
export function pickFiles(extensions = DATA_EXTENSIONS): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    accept: extensions.map((extension) => `.${extension}`).join(),
  });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/** Streams a handed file into the browser's blob store, which keeps large ones on disk. */
export async function fetchFile(address: string): Promise<File> {
  const name = decodeURIComponent(address.slice(address.lastIndexOf("/") + 1));
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`Status ${response.status}`);
    const lastModified = Date.parse(response.headers.get("Last-Modified") ?? "");
    return new File([await response.blob()], name, { lastModified });
  } catch (cause) {
    throw new Error(`${name} could not be read. Open it again.`, { cause });
  }
}
