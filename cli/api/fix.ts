import { dirname, relative, resolve } from "node:path";
import { fix } from "../../shared/check/fix.ts";
import { open } from "../../shared/check/services.ts";
import type { Engine } from "../../shared/engine/engine.ts";
import { cleanFile, logOf, removedRowsOf } from "../../shared/export/clean/clean.ts";
import { chunksOf } from "../../shared/export/clean/copy.ts";
import { sentenceOf } from "../../shared/fixes/step.ts";
import { readFileName } from "../../shared/history/file-name.ts";
import { runDate } from "../../shared/history/naming.ts";
import { parsePlan, type WrittenPlan } from "../../shared/plan/plan.ts";
import { otherSheetsNote } from "../../shared/read/settings.ts";
import { inputFile, refuseToOverwrite, writeFiles } from "../files.ts";
import { pathsOf, writtenPlan } from "../plan-file.ts";
import { decoders, withServices } from "../services.ts";
import type { FixOptions } from "./options.ts";

export async function fixFile(path: string, options: FixOptions, engine: Engine) {
  const { out, log, removed, savePlan, suggestions } = options;
  const [file, written] = [await inputFile(path), await writtenPlan(options, path)];
  const plan = parsePlan(written);
  const outputs = [out, log, removed].filter((target) => target !== undefined);
  const [ownFile, ...named] = pathsOf(plan, options);
  await refuseToOverwrite([path, ...named, ...(ownFile ? [ownFile] : [])], outputs);
  // Steps are saved as JSON, so a plan in YAML would lose its comments and form.
  const ownYaml = ownFile && !/\.json$/i.test(ownFile) ? [ownFile] : [];
  await refuseToOverwrite([path, ...named, ...ownYaml], [...outputs, ...(savePlan ? [savePlan] : [])]);

  const now = new Date();
  const { dataset, date = now.toISOString() } = readFileName(file.name);
  const { fixed, taken, score } = await withServices(engine, options, async (services) =>
    fix(await open(file, plan, services), plan, { dataset, date: runDate(date), now, suggestions }, services),
  );
  const clean = await cleanFile(file, fixed, out, { ...decoders, settings: plan.read ?? {} });
  const saved = { ...written, fixes: [...(written.fixes ?? []), ...taken] };
  const files = [
    { path: out, content: chunksOf(clean) },
    log && { path: log, content: logOf(fixed).stream() },
    removed && { path: removed, content: removedRowsOf(fixed).stream() },
    savePlan && {
      path: savePlan,
      content: `${JSON.stringify(movedTo(saved, options.plan, savePlan), null, 2)}\n`,
    },
  ].filter((output) => typeof output === "object");
  await writeFiles(...files);

  const { notes, ...counts } = fixed.summary();
  return {
    summary: {
      ...counts,
      score,
      notes: [
        ...notes,
        ...clean.notes,
        otherSheetsNote(file.name, fixed.source.read, plan.read) ?? [],
      ].flat(),
    },
    sentences: fixed.results.map(({ step }) => sentenceOf(step)),
    files,
  };
}

/** A plan names its reference files and libraries from its own folder. */
function movedTo(plan: WrittenPlan, from = ".", to: string): WrittenPlan {
  if (dirname(resolve(from)) === dirname(resolve(to))) return plan;
  const moved = (file: string) => relative(dirname(resolve(to)), resolve(dirname(from), file));
  const references = Object.entries(plan.references ?? {}).map(([name, given]) => [
    name,
    typeof given === "string" ? moved(given) : { ...given, file: moved(given.file) },
  ]);
  return {
    ...plan,
    references: plan.references && Object.fromEntries(references),
    libraries: plan.libraries?.map((use) => ({ ...use, file: moved(use.file) })),
  };
}
