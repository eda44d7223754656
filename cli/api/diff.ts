import { compareTables } from "../../shared/changes/compare.ts";
import { open } from "../../shared/check/services.ts";
import type { Engine } from "../../shared/engine/engine.ts";
import { changedCellsCsv, changesWriterFor } from "../../shared/export/changes.ts";
import { otherSheetsNote } from "../../shared/read/settings.ts";
import { doubtfulTotalNote } from "../../shared/read/table.ts";
import { inputFile, refuseToOverwrite, writeFiles } from "../files.ts";
import { loadPlan, pathsOf } from "../plan-file.ts";
import { withServices } from "../services.ts";
import { warn } from "../terminal.ts";
import type { Content } from "../write.ts";
import type { DiffOptions } from "./options.ts";

export async function diffFiles(oldPath: string, newPath: string, options: DiffOptions, engine: Engine) {
  const { out = [], cells } = options;
  const [old, now, plan] = [
    await inputFile(oldPath),
    await inputFile(newPath),
    await loadPlan(options, newPath),
  ];
  const writers = out.map(changesWriterFor);
  await refuseToOverwrite([oldPath, newPath, ...pathsOf(plan, options)], [out, cells ?? []].flat());
  const comparison = await withServices(engine, options, async (services) => {
    const before = await open(old, plan, { ...services, allowMissingColumns: true });
    return compareTables(before.table, (await open(now, plan, services)).table, {
      ...options,
      key: options.key ?? plan.key,
    });
  });
  for (const note of [
    otherSheetsNote(old.name, comparison.old.read, plan.read),
    otherSheetsNote(now.name, comparison.now.read, plan.read),
    doubtfulTotalNote(old.name, comparison.old),
    doubtfulTotalNote(now.name, comparison.now),
  ])
    if (note) warn(note);
  const files: { path: string; content: Content }[] = cells
    ? [{ path: cells, content: changedCellsCsv(comparison) }]
    : [];
  for (const [at, path] of out.entries())
    files.push({ path, content: (await writers[at](comparison, { old: old.name, now: now.name })).stream() });
  await writeFiles(...files);
  return { comparison, written: files.map(({ path }) => path) };
}
