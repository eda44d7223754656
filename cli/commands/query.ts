import { count } from "../../shared/basics/wording.ts";
import type { Engine } from "../../shared/engine/engine.ts";
import { changesOnSaving, jsonOfTable, tableWriterFor } from "../../shared/export/table.ts";
import { readingNote } from "../../shared/query/notes.ts";
import { MAIN_TABLE, tableNamesOf } from "../../shared/query/tables.ts";
import { otherSheetsNote } from "../../shared/read/settings.ts";
import type { OpenTable } from "../../shared/store/table-store.ts";
import { cellsOfRow } from "../../shared/table/column.ts";
import { inputFile, refuseToOverwrite, writeFiles } from "../files.ts";
import { type ServiceOptions, withServices } from "../services.ts";
import { paint, print, printJsonPieces, tabulate, warn, wrote } from "../terminal.ts";

const SHOWN_ROWS = 40;

interface QueryOptions extends ServiceOptions {
  json?: boolean;
  all?: boolean;
  out?: string[];
}

export async function queryCommand(
  source: string,
  paths: string[],
  options: QueryOptions,
  engine: Engine,
): Promise<void> {
  const outputs = (options.out ?? []).map((target) => ({ target, write: tableWriterFor(target) }));
  const files = await Promise.all(paths.map(inputFile));
  const names = tableNamesOf(files.map(({ name }) => name));
  await refuseToOverwrite(paths, options.out ?? []);

  const { result, notes } = await withServices(engine, options, async ({ tables, progress }) => {
    const opened = new Map<string, OpenTable>();
    for (const [at, file] of files.entries()) opened.set(names[at], await tables.open(file, { progress }));
    if (opened.size === 1) opened.set(MAIN_TABLE, [...opened.values()][0]);
    const sources = [...opened.values()].map(({ table }) => table);
    const notes = [
      ...files.map(({ name }, at) => otherSheetsNote(name, sources[at].read)),
      readingNote(source, sources),
    ];
    const queried = await tables.query(source, opened, Date.now(), progress);
    return { result: queried, notes };
  });

  for (const note of notes) if (note) warn(note);
  for (const { target, write } of outputs) {
    const content = await write(result);
    await writeFiles({ path: target, content: content.stream() });
    const note = changesOnSaving(target, result);
    if (note) warn(`${target}: ${note}`);
  }
  if (options.json) return printJsonPieces(jsonOfTable(result));
  const shown = options.all ? result.rows : Math.min(SHOWN_ROWS, result.rows);
  const [heading, ...lines] = tabulate([
    result.columns.map(({ name }) => name),
    ...Array.from({ length: shown }, (_, row) => cellsOfRow(result, row).map((cell) => cell ?? "")),
  ]);
  const rest = shown < result.rows ? `, the first ${shown} shown. See all with --all, --json or --out` : "";
  print(
    paint("bold", heading),
    lines.join("\n"),
    paint("dim", `${count(result.rows, "row")}${rest}.`),
    ...outputs.map(({ target }) => wrote(target)),
  );
}
