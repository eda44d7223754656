import { UserError } from "../../basics/errors.ts";
import { quote } from "../../basics/wording.ts";
import type { HostServices } from "../../check/services.ts";
import { identifier, sql } from "../../engine/sql.ts";
import { SourceReader } from "./files.ts";
import { type Frame, frameOfColumns, frameOfQuery, type Session, within } from "./frame.ts";
import type { Job, Measure } from "./job.ts";
import { frameNamed, type Setting, SORTERS, type Sorting } from "./measures.ts";
import { profile } from "./profiling.ts";
import { asText, recordsJson } from "./records.ts";

export interface JobOptions extends Pick<Setting, "now" | "exprSense"> {
  wantsRecords: boolean;
  /** The files that a folder or a pattern stands for. Without it, each path is one file. */
  filesAt?(path: string): Promise<string[]>;
}

export interface MetricsDocument {
  applicationId: string;
  job_name: string;
  tmst: number;
  measure_name: string;
  measure_type: string;
  data_source: string;
  metrics: object[];
}

/** Runs the whole job before anything is handed back, so that one that fails has written nothing. */
export async function runJob(
  job: Job,
  { now, exprSense, wantsRecords, filesAt }: JobOptions,
  services: HostServices,
) {
  const names = recordNames(job);
  const session = { engine: services.tables.engine, now };
  const frames = new Map<string, Frame>();
  for (const source of job["data.sources"]) {
    if (frames.has(source.name)) throw new UserError(`Two sources are called ${quote(source.name)}.`);
    frames.set(
      source.name,
      await within(`the source ${quote(source.name)}`, () =>
        load(source.connector, session, services, filesAt),
      ),
    );
  }

  const metrics: MetricsDocument[] = [];
  const records = new Map<string, () => Iterable<string>>();
  for (const measure of job.measures) {
    await services.progress({ label: `Measuring ${measure.name}` });
    const outputs = wantsRecords ? (names.get(measure) ?? []) : [];
    const result = await within(`the measure ${quote(measure.name)}`, () =>
      runMeasure(measure, { ...session, frames, exprSense }, outputs.length > 0),
    );
    for (const name of outputs) if (result.records) records.set(name, result.records);
    if (!measure.out.some(({ type }) => type === "metric")) continue;
    metrics.push({
      applicationId: `local-${now}`,
      job_name: job.name,
      tmst: now,
      measure_name: measure.name,
      measure_type: result.title,
      data_source: measure["data.source"],
      metrics: result.metrics,
    });
  }
  return { metrics, records };
}

const NOT_ON_WINDOWS = /[*?"<>|\p{Cc}]|^(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)/iu;

function recordNames({ measures }: Job): Map<Measure, string[]> {
  const taken = new Set<string>();
  const nameOf = (name: string) => {
    if (/[\\/:\0]|^\.*$/.test(name))
      throw new UserError(`The record output ${quote(name)} must be a plain name, not a path.`);
    if (NOT_ON_WINDOWS.test(name))
      throw new UserError(
        `The record output ${quote(name)} cannot be a file's name on Windows. Name it otherwise.`,
      );
    if (taken.has(name.toLowerCase()))
      throw new UserError(`Two record outputs are called ${quote(name)}. Name one of them.`);
    taken.add(name.toLowerCase());
    return name;
  };
  return new Map(
    measures.map((measure) => [
      measure,
      measure.out.flatMap(({ type, name }) => (type === "record" ? nameOf(name ?? measure.name) : [])),
    ]),
  );
}

async function load(
  connector: Job["data.sources"][number]["connector"],
  session: Session,
  services: HostServices,
  filesAt = async (path: string) => [path],
): Promise<Frame> {
  const reader = new SourceReader(connector.config, {
    ...services.tables.services,
    progress: services.progress,
  });
  for (const path of connector.config.paths) {
    const files = await filesAt(path);
    if (files.length === 0 && !connector.config.skipErrorPaths)
      throw new UserError(
        `Cannot read ${path}: there is no such file or folder, or it holds no data. Check the path.`,
      );
    for (const file of files) await reader.read(await services.fileNamed(file));
  }
  let frame = await frameOfColumns(reader.columns(), session);
  for (const query of connector["pre.proc"])
    frame = await frameOfQuery(query, new Map([["this", frame]]), session);
  return frame;
}

interface Measured {
  title: string;
  metrics: object[];
  records?(): Iterable<string>;
}

async function runMeasure(measure: Measure, setting: Setting, wantsRecords: boolean): Promise<Measured> {
  const frame = frameNamed(setting, measure["data.source"]);
  if (measure.type === "profiling")
    return { title: "Profiling", metrics: await profile(measure, frame, setting) };
  return count(await SORTERS[measure.type](measure, frame, setting), setting, wantsRecords);
}

async function count(
  { title, frame, kind, metrics, bad }: Sorting,
  { engine, now }: Session,
  wantsRecords: boolean,
): Promise<Measured> {
  const columns = wantsRecords ? frame.columns : [];
  const selected = [
    sql`${kind} AS __kind`,
    ...columns.map((column, at) => sql`${asText(column)} AS ${identifier(`__${at}`)}`),
  ];
  const found = await engine.texts(sql`
    SELECT ${selected} FROM (SELECT *, row_number() OVER () AS __row FROM (${frame.query})) own ORDER BY __row`);
  const kinds = found.__kind.map(Number);
  const totals = Object.entries(metrics).map(([name, counted]) => [
    name,
    kinds.filter((rowKind) => counted.includes(rowKind)).length,
  ]);
  return {
    title,
    metrics: [["total", kinds.length], ...totals].map(([name, total]) => ({
      metric_name: name,
      metric_value: String(total),
    })),
    records: () =>
      recordsJson(
        columns,
        columns.map((_, at) => found[`__${at}`]),
        kinds.map((rowKind) => bad.includes(rowKind)),
        now,
      ),
  };
}
