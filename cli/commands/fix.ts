import { count, formatNumber } from "../../shared/basics/wording.ts";
import type { Engine } from "../../shared/engine/engine.ts";
import { fixFile } from "../api/fix.ts";
import type { FixOptions } from "../api/options.ts";
import { paint, print, printJson, wrote } from "../terminal.ts";

const SHOWN_STEPS = 20;

export async function fixCommand(
  path: string,
  options: FixOptions & { json?: boolean },
  engine: Engine,
): Promise<void> {
  const { summary, sentences, files } = await fixFile(path, options, engine);
  if (options.json) return printJson(summary);
  const { rows, cells, steps, score, notes } = summary;
  const effectOf = (step: (typeof steps)[number]) =>
    [
      step.rows > 0 && count(step.rows, "row"),
      step.unmatched > 0
        ? "no single cell found"
        : (step.cells > 0 || step.rows === 0) && count(step.cells, "cell"),
    ]
      .filter(Boolean)
      .join(", ");
  print(
    paint("bold", `${count(cells, "cell")} fixed. The score went from ${score.before} to ${score.after}.`),
    `${count(rows.in, "row")} in, ${formatNumber(rows.out)} out, ${formatNumber(rows.merged)} merged, ${formatNumber(rows.removed)} removed.`,
    ...steps.slice(0, SHOWN_STEPS).map((step, at) => `  ${at + 1}. ${sentences[at]}: ${effectOf(step)}`),
    ...(steps.length > SHOWN_STEPS
      ? [paint("dim", `  ${count(steps.length - SHOWN_STEPS, "more step")}; see them with --save-plan.`)]
      : []),
    ...notes,
    ...files.map((output) => wrote(output.path)),
  );
}
