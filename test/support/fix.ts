import { buffer } from "node:stream/consumers";
import { applyFixes } from "../../shared/check/fix.ts";
import { open } from "../../shared/check/services.ts";
import { cleanFile } from "../../shared/export/clean/clean.ts";
import { chunksOf } from "../../shared/export/clean/copy.ts";
import type { WrittenStep } from "../../shared/fixes/step.ts";
import { parsePlan } from "../../shared/plan/plan.ts";
import { type CheckOptions, type Content, fileOf, parquetDecoder, servicesOf } from "./check.ts";

/** Applies steps to a file, in this process. */
export async function fixFile(
  content: Content,
  fixes: readonly WrittenStep[],
  { plan: written, engine, name }: Pick<CheckOptions, "plan" | "engine"> & { name?: string } = {},
) {
  const [file, plan, services] = [
    fileOf(content, name),
    parsePlan({ ...written, fixes }),
    servicesOf(engine),
  ];
  const fixed = await applyFixes(await open(file, plan, services), plan, "2026-03-01", services);

  /** The clean file, in the format of a name. */
  async function save(as = file.name) {
    const copy = await cleanFile(file, fixed, as, {
      parquetDecoder,
      settings: plan.read ?? {},
    });
    const bytes = await buffer(chunksOf(copy));
    return { bytes, text: bytes.toString(), notes: copy.notes };
  }
  const cells = (column: string) => Array.from(fixed.draft.rows, (row) => fixed.draft.column(column).at(row));
  return { fixed, ...fixed.summary(), cellCount: fixed.summary().cells, cells, save };
}
