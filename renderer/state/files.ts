import type { Remote } from "comlink";
import type { Checker } from "../../shared/workbench/checker.ts";
import { platform } from "../platform/index.ts";
import { runJob } from "./jobs.ts";
import { notice } from "./notices.ts";
import { inWorker } from "./worker.ts";

/** The kinds of file that hold plans, contracts and libraries. */
export const DOCUMENT_EXTENSIONS = ["json", "yaml", "yml"];

export async function saveFile(file: File, advice = ""): Promise<void> {
  if (await platform.save(file, file.name)) notice.set({ text: `Saved ${file.name}. ${advice}`.trim() });
}

/** Has the worker write a file, as a job, and saves it unless that was cancelled. */
export async function writeAndSave(
  name: string,
  write: (checker: Remote<Checker>) => Promise<Blob | undefined>,
): Promise<void> {
  const content = await runJob(`Writing ${name}`, async (proceed) => {
    const written = await inWorker(write);
    proceed();
    return written;
  });
  if (content) await saveFile(new File([content], name, content));
}
