import type { View } from "../../../shared/grid/view.ts";
import { saveFile } from "../../state/files.ts";
import { attempt } from "../../state/notices.ts";
import { inWorker } from "../../state/worker.ts";

/** Saves the rows of a view, in the format that the name says. */
export const saveRows = (table: string, view: View, name: string): Promise<void> =>
  attempt(async () => {
    const { content, note } = await inWorker((checker) => checker.saveRows(table, view, name));
    await saveFile(new File([content], name, content), note);
  });
