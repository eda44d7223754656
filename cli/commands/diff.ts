import { formatNumber, quote } from "../../shared/basics/wording.ts";
import { type CompareOptions, compareTables, hasDifferences } from "../../shared/changes/compare.ts";
import { describeChanges, describeKey, differencesOf, transitionsOf } from "../../shared/changes/describe.ts";
import { open } from "../../shared/check/services.ts";
import type { Engine } from "../../shared/engine/engine.ts";
import { changedCellsCsv, changesWriterFor } from "../../shared/export/changes.ts";
import { attempt, inputFile, refuseToOverwrite } from "../files.ts";
import { loadPlan, type PlanOptions, pathsOf } from "../plan-file.ts";
import { type ServiceOptions, withServices } from "../services.ts";
import { paint, print, printJson, tabulate, wrote } from "../terminal.ts";
import { type Content, writeAll } from "../write.ts";

const SHOWN_DIFFERENCES = 15;

export interface DiffOptions extends PlanOptions, ServiceOptions, CompareOptions {
  out?: string[];
  cells?: string;
}

async function diffFiles(oldPath: string, newPath: string, options: DiffOptions, engine: Engine) {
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
  const files: { path: string; content: Content }[] = cells
    ? [{ path: cells, content: changedCellsCsv(comparison) }]
    : [];
  for (const [at, path] of out.entries())
    files.push({ path, content: (await writers[at](comparison, { old: old.name, now: now.name })).stream() });
  await writeAll(files, (target, write) => attempt(`write ${target}`, write));
  return { comparison, written: files.map(({ path }) => path) };
}

export async function diffCommand(
  oldPath: string,
  newPath: string,
  options: DiffOptions & { json?: boolean },
  engine: Engine,
): Promise<void> {
  const { comparison, written } = await diffFiles(oldPath, newPath, options, engine);
  const { changes, old, now } = comparison;
  process.exitCode = Number(hasDifferences(changes));
  if (options.json) return printJson(changes);

  const arrow = (from?: string | null, to?: string | null) => `${quote(from ?? "")} → ${quote(to ?? "")}`;
  const columns = transitionsOf(comparison).map(({ name, changed, transitions: [{ from, to }] }) => [
    name,
    `${formatNumber(changed)} changed`,
    arrow(from, to),
  ]);
  const cells: string[][] = [];
  for (const { change, key, column, oldRow = 0, newRow, ...values } of differencesOf(comparison)) {
    const line = newRow === undefined ? `old line ${old.lines[oldRow]}` : `line ${now.lines[newRow]}`;
    if (
      cells.push([change, key, line, column ? `${column}: ${arrow(values.old, values.new)}` : ""]) >
      SHOWN_DIFFERENCES
    )
      break;
  }
  print(
    paint("bold", describeChanges(changes)),
    paint("dim", describeKey(changes)),
    ...[columns, cells.slice(0, SHOWN_DIFFERENCES)].flatMap((rows) =>
      rows.length > 0 ? ["", ...tabulate(rows)] : [],
    ),
    ...(cells.length > SHOWN_DIFFERENCES ? [paint("dim", "See them all with --cells or --out.")] : []),
    ...written.map(wrote),
  );
}
