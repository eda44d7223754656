import { UserError } from "../../../shared/basics/errors.ts";
import { count, quote } from "../../../shared/basics/wording.ts";
import { withLabel } from "../../../shared/workspace/line-choices.ts";
import type { OpenRun } from "../../../shared/workspace/open-run.ts";
import { attempt } from "../../state/notices.ts";
import { perform } from "../../state/perform.ts";
import { askRows } from "../../state/worker.ts";
import { confirm } from "../../ui/questions.tsx";

/** Leaves a row out of this file and later ones. A line is known by its words, which other rows may share. */
export const markAsTotal = ({ summary: { dataset, key }, plan }: OpenRun, row: number): Promise<void> =>
  attempt(async () => {
    const { label, rows } = await askRows(key, "label", row);
    if (rows === 0) throw new UserError("This row has no text by which it could be found again.");
    const isAgreed =
      rows === 1 ||
      (await confirm({
        question: `Leave out ${count(rows, "row")}?`,
        consequences: [
          `A total is known by its words, since its figures change. Apart from their numbers, ${count(rows, "row")} read ${quote(label)}. None of them would be checked, in this file or in later ones.`,
        ],
        action: "Leave them out",
      }));
    if (isAgreed)
      await perform({
        type: "changeReading",
        dataset,
        change: withLabel(plan.read ?? {}, "skipLines", label),
      });
  });
