import { dirname, join, resolve } from "node:path";
import { visible } from "../../shared/basics/wording.ts";
import type { Engine } from "../../shared/engine/engine.ts";
import { runDate, timestampOf } from "../../shared/history/naming.ts";
import { parseJob } from "../../shared/interop/griffin/job.ts";
import { type MetricsDocument, runJob } from "../../shared/interop/griffin/run.ts";
import type { ExprSense } from "../../shared/interop/importer.ts";
import { readDocument } from "../../shared/plan/document.ts";
import { inputFile, refuseToOverwrite, writeFiles } from "../files.ts";
import { partsAt } from "../parts.ts";
import { withServices } from "../services.ts";
import { paint, print, printJson, tabulate, wrote } from "../terminal.ts";

interface GriffinOptions {
  json?: boolean;
  records?: string;
  date?: string;
  completenessExpr: ExprSense;
}

export async function griffinCommand(path: string, options: GriffinOptions, engine: Engine): Promise<void> {
  const job = parseJob(await readDocument(await inputFile(path)));
  const now = options.date === undefined ? Date.now() : timestampOf(runDate(options.date));
  const inputs = [path];
  async function filesAt(source: string) {
    const parts = await partsAt(path, source);
    inputs.push(...parts.map((part) => resolve(dirname(path), part)));
    return parts;
  }
  const { metrics, records } = await withServices(engine, { ...options, plan: path }, (services) =>
    runJob(
      job,
      { now, exprSense: options.completenessExpr, wantsRecords: options.records !== undefined, filesAt },
      services,
    ),
  );

  const outputs = [...records].map(([name, content]) => ({
    target: join(options.records ?? "", `${name}.json`),
    content,
  }));
  await refuseToOverwrite(
    inputs,
    outputs.map(({ target }) => target),
  );
  for (const { target, content } of outputs) await writeFiles({ path: target, content: content() });
  if (options.json) printJson({ metrics });
  else print(...metrics.flatMap(linesOf), ...outputs.map(({ target }) => wrote(target)));
}

function linesOf({ measure_name, measure_type, data_source, metrics }: MetricsDocument): string[] {
  const rows =
    measure_type === "Profiling"
      ? metrics
          .flatMap(Object.entries)
          .flatMap(([column, figures]) =>
            Object.entries(figures).flatMap(([figure, value]) =>
              value === null ? [] : [[column, figure, String(value)]],
            ),
          )
      : metrics.map(Object.values);
  const heading = `${paint("bold", visible(measure_name))} · ${measure_type} of ${visible(data_source)}`;
  return [heading, ...tabulate(rows).map((line) => `  ${line}`), ""];
}
