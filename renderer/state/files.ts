import { platform } from "../platform/index.ts";
import { notice } from "./notices.ts";

/** The kinds of file that hold plans, contracts and libraries. */
export const DOCUMENT_EXTENSIONS = ["json", "yaml", "yml"];

export async function saveFile(file: File, advice = ""): Promise<void> {
  if (await platform.save(file, file.name)) notice.set({ text: `Saved ${file.name}. ${advice}`.trim() });
}
