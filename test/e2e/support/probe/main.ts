/** A page that only uses Platform and a worker, and lists what happens. */
import { platform } from "../../../../renderer/platform/index.ts";

function list(text: string): void {
  document.body.append(Object.assign(document.createElement("li"), { textContent: text }));
}

async function listFiles(files: Promise<File[]>): Promise<void> {
  try {
    for (const file of await files) list(`${file.name}: ${await file.text()}`);
  } catch (error) {
    list((error as Error).message);
  }
}

platform.onFiles(listFiles);
platform.onCommand(list);
document.querySelector("button")?.addEventListener("click", () => listFiles(platform.pickFiles()));

const runWorker = () =>
  new Promise((resolve) => {
    new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }).onmessage = ({ data }) =>
      resolve(data);
  });

Object.assign(window, { platform, runWorker });
