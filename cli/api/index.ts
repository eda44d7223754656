import * as z from "zod";
import type { Engine } from "../../shared/engine/engine.ts";
import { deliveryReport } from "../../shared/export/json.ts";
import { parseOrExplain } from "../../shared/plan/mistakes.ts";
import { withEngine } from "../engines/isolated.ts";
import { asGuest } from "../guest.ts";
import type * as Declared from "./assay.d.ts";
import { checkPaths } from "./check.ts";
import { diffFiles } from "./diff.ts";
import { fixFile } from "./fix.ts";
import { CheckOptions, DiffOptions, FixOptions, Path, Paths } from "./options.ts";

// What `import … from "assay"` gives. The compiler holds each function to its declaration, which is what ships.

const CheckCall = z.object({ paths: Paths, options: CheckOptions });
const DiffCall = z.object({ oldPath: Path, newPath: Path, options: DiffOptions });
const FixCall = z.object({ path: Path, options: FixOptions });

export const check: typeof Declared.check = async (paths, options = {}) => {
  const call = parseOrExplain(CheckCall, { paths, options }, "The call of check");
  return documentOf(call.options, async (engine) => {
    const checked = await checkPaths(call.paths, call.options, engine);
    return "tables" in checked ? deliveryReport(checked) : checked.report;
  });
};

export const diff: typeof Declared.diff = async (oldPath, newPath, options = {}) => {
  const call = parseOrExplain(DiffCall, { oldPath, newPath, options }, "The call of diff");
  return documentOf(call.options, async (engine) => {
    return (await diffFiles(oldPath, newPath, call.options, engine)).comparison.changes;
  });
};

export const fix: typeof Declared.fix = async (path, options) => {
  const call = parseOrExplain(FixCall, { path, options }, "The call of fix");
  return documentOf(call.options, async (engine) => (await fixFile(path, call.options, engine)).summary);
};

/** Does the work in silence on a DuckDB of its own, and gives its result as `--json` would. */
async function documentOf<Document>(
  { onWarning = () => {}, ...options }: Pick<CheckOptions, "engine" | "plan" | "history" | "onWarning">,
  work: (engine: Engine) => Promise<Document>,
): Promise<Document> {
  const document = await asGuest({ onWarning }, () => withEngine(options, work));
  return asJson(document) as Document;
}

/** Piece by piece, since a report may be longer than a string can be. */
function asJson(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asJson);
  if (typeof value !== "object" || value === null) return JSON.parse(JSON.stringify(value ?? null));
  const given = Object.entries(value).filter(([, part]) => part !== undefined);
  return Object.fromEntries(given.map(([name, part]) => [name, asJson(part)]));
}
