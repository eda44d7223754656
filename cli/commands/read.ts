import { groupBy } from "../../shared/basics/lists.ts";
import { count, formatNumber, list, shorten } from "../../shared/basics/wording.ts";
import { readAs, unchecked } from "../../shared/export/describe.ts";
import { jsonOfTable } from "../../shared/export/table.ts";
import { typeTable } from "../../shared/profile/profile.ts";
import { readTable } from "../../shared/read/read.ts";
import { cellsOfRow } from "../../shared/table/column.ts";
import { inputFile } from "../files.ts";
import { loadPlan, type PlanOptions } from "../plan-file.ts";
import { withProgress } from "../progress.ts";
import { decoders } from "../services.ts";
import { paint, print, printJsonPieces, tabulate, wrap } from "../terminal.ts";

const SHOWN_ROWS = 20;
const LONGEST_CELL = 24;

export async function readCommand(
  path: string,
  options: PlanOptions & { json?: boolean; all?: boolean },
): Promise<void> {
  const [file, plan] = [await inputFile(path), await loadPlan(options, path)];
  const table = await withProgress(async (progress) =>
    typeTable(await readTable(file, { ...decoders, progress, settings: plan.read ?? {} }), plan, {
      progress,
    }),
  );
  const source = { name: file.name, rows: table.rows, read: table.read, skipped: table.skipped };
  const columns = table.columns.map(({ name, type }) => ({ name, type }));

  if (options.json) return printJsonPieces(jsonOfTable(table, { source, columns }));

  const shown = Array.from(
    { length: options.all ? table.rows : Math.min(SHOWN_ROWS, table.rows) },
    (_, row) => cellsOfRow(table, row),
  );
  const [names, types, ...lines] = tabulate([
    ["line", ...columns.map(({ name }) => shorten(name, LONGEST_CELL))],
    ["", ...columns.map(({ type }) => type)],
    ...shown.map((row, at) => [
      String(table.lines[at]),
      ...row.map((cell) => shorten(cell ?? "", LONGEST_CELL)),
    ]),
  ]);
  const skips = [...groupBy(table.skipped, ({ reason }) => reason)];
  const notes = [
    shown.length < table.rows &&
      `${count(table.rows - shown.length, "more row")}: see them with --all or --json.`,
    ...skips.map(
      ([reason, skipped]) =>
        `Skipped (${reason}): ${skipped.length === 1 ? "line" : "lines"} ${list(skipped.map(({ line }) => formatNumber(line)))}.`,
    ),
    unchecked({ source }).at(0)?.replace("checked", "read"),
  ];
  print(
    wrap(`${file.name} · ${count(table.rows, "row")}, ${count(columns.length, "column")}`, 0),
    paint("dim", `Read as ${readAs(source)}`),
    "",
    paint("bold", names),
    paint("dim", types),
    lines.join("\n"),
    "",
    ...notes.flatMap((note) => (note ? paint("dim", wrap(note, 0)) : [])),
  );
}
