import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { afterAll } from "vitest";
import { ENGINES, type EngineName, startDriver } from "../../cli/engines/start.ts";
import { UserError } from "../../shared/basics/errors.ts";
import { silent } from "../../shared/basics/progress.ts";
import { check } from "../../shared/check/check.ts";
import { type Finding, reportOf } from "../../shared/check/report.ts";
import { type HostServices, open } from "../../shared/check/services.ts";
import { Engine } from "../../shared/engine/engine.ts";
import type { History } from "../../shared/history/history.ts";
import { keepLatest, keptFile } from "../../shared/history/kept.ts";
import { parsePlan } from "../../shared/plan/plan.ts";
import { typeTable } from "../../shared/profile/profile.ts";
import { fromBlob, type InputFile } from "../../shared/read/input.ts";
import { readTable } from "../../shared/read/read.ts";
import { TableStore } from "../../shared/store/table-store.ts";
import { cellAt } from "../../shared/table/column.ts";

/** For `describe.each(ENGINES)("on %s", (engine) => …)`. */
export { ENGINES };

const started = new Map<EngineName, Engine>();
afterAll(() => Promise.all([...started.values()].map((engine) => engine.close())));

/** Each engine starts once in a test file, when it is first asked for. */
export function engineNamed(name: EngineName = "native"): Engine {
  const engine = started.get(name) ?? new Engine(() => startDriver(name));
  started.set(name, engine);
  return engine;
}

export const parquetDecoder = () =>
  readFile(createRequire(import.meta.url).resolve("parquet-wasm/esm/parquet_wasm_bg.wasm"));

/** The files that a plan may name. */
export const filesNamed = (files: Record<string, string | object>) => async (path: string) => {
  const content = files[path];
  if (content === undefined) throw new UserError(`Cannot read ${path}.`);
  return fileOf(typeof content === "string" ? content : JSON.stringify(content), path);
};

export const servicesOf = (engine?: EngineName): HostServices => ({
  tables: new TableStore(engineNamed(engine), { parquetDecoder }),
  progress: silent,
  fileNamed: filesNamed({}),
});

export type Content = string | Uint8Array | InputFile;

export const fileOf = (content: Content, name = "data.csv"): InputFile =>
  typeof content === "object" && "chunks" in content ? content : fromBlob(name, new Blob([content]));

/** CSV text from rows, each a ready line or a list of cells. Null is an empty field. */
export const csv = (...rows: (string | readonly unknown[])[]): string =>
  rows.map((row) => `${typeof row === "string" ? row : row.map(field).join()}\n`).join("");

const field = (cell: unknown) => {
  const text = String(cell ?? "");
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
};

export const times = <Item>(length: number, make: (at: number) => Item): Item[] =>
  Array.from({ length }, (_, at) => make(at));

/** A plan with every layer off but those given. `true` runs one in auto. */
export const only = (plan: object = {}) => ({
  ...{ adaptive: false, shapes: false, values: false, outliers: false, patterns: false, dupes: false },
  ...plan,
});

/** What `assay read` does: the table with its names, types and cells as text. */
export async function read(content: Content, written: object = {}) {
  const plan = parsePlan(written);
  const options = { parquetDecoder, progress: silent, settings: plan.read ?? {} };
  const table = await typeTable(await readTable(fileOf(content), options), plan, options);
  return {
    read: table.read,
    skipped: table.skipped,
    names: table.columns.map(({ name }) => name),
    types: table.columns.map(({ type }) => type),
    lines: [...table.lines],
    rows: times(table.rows, (row) => table.columns.map((column) => cellAt(column, row))),
  };
}

export interface CheckOptions {
  /** As the user writes it. */
  plan?: object;
  engine?: EngineName;
  /** The run is compared with it, and added to it unless `save` is false. */
  history?: History;
  save?: boolean;
  /** The file to compare with row by row. */
  previous?: Content;
  dataset?: string;
  date?: string;
  services?: Partial<HostServices>;
}

/** What `assay check` does, in this process. */
export async function checkFile(content: Content, options: CheckOptions = {}) {
  const { history, save = true, dataset = "data", date = "2026-03-01" } = options;
  const [plan, services] = [
    parsePlan(options.plan ?? {}),
    { ...servicesOf(options.engine), ...options.services },
  ];
  const file = fileOf(content);
  const earlier = options.previous === undefined ? undefined : fileOf(options.previous);
  const checked = await check(
    await open(file, plan, services),
    plan,
    { dataset, date, now: new Date(), history, previous: earlier },
    services,
  );
  const previous = await history?.latest(dataset, checked.run.summary.key);
  const report = reportOf(checked.run, checked.review, { previous });
  if (save && history) {
    await history.save(checked.run);
    const kept = plan.keepLatest ? await keptFile(checked.run.summary, file, plan.read) : undefined;
    await keepLatest(history, dataset, kept, plan.keepLatest ?? false);
  }

  const findings = report.findings.map((finding) => {
    const flags = checked.flags.get(finding.id);
    const rows = [...(flags?.rows ?? [])];
    const groups = new Map<number, number[]>();
    for (const row of flags?.groupOf ? rows : []) {
      const group = flags?.groupOf?.(row) ?? 0;
      groups.set(group, [...(groups.get(group) ?? []), row + 1]);
    }
    return {
      ...finding,
      /** Data rows, from 1. */
      flagged: rows.map((row) => row + 1),
      /** Each flagged row's text in the finding's first column. */
      values: rows.map((row) => (flags?.columns[0] ? cellAt(flags.columns[0], row) : null)),
      suggestions: rows.map((row) => flags?.suggest?.(row)?.value),
      grades: rows.map((row) => flags?.suggest?.(row)?.grade),
      /** The rows of each set of duplicates. */
      groups: [...groups.values()],
    };
  });

  /** The one finding of a kind, in a column if one is given. Throws unless there is exactly one. */
  function finding(kind: string, column?: string) {
    const fits = (candidate: Finding) =>
      candidate.kind === kind && (!column || candidate.columns.includes(column));
    const fitting = findings.filter(fits);
    if (fitting.length === 1) return fitting[0];
    const found = findings.map((other) => `${other.kind}: ${other.message}`).join("\n");
    throw new Error(`Expected one ${kind} finding, but the run has:\n${found || "none"}`);
  }

  return { ...checked, report, findings, finding, kinds: findings.map(({ kind }) => kind) };
}
