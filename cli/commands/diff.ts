import { formatNumber, quote } from "../../shared/basics/wording.ts";
import { hasDifferences } from "../../shared/changes/compare.ts";
import { describeChanges, describeKey, differencesOf, transitionsOf } from "../../shared/changes/describe.ts";
import type { Engine } from "../../shared/engine/engine.ts";
import { diffFiles } from "../api/diff.ts";
import type { DiffOptions } from "../api/options.ts";
import { paint, print, printJson, tabulate, wrote } from "../terminal.ts";

const SHOWN_DIFFERENCES = 15;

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
