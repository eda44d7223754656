// Scores the built command on tables whose right values are known. Each folder under the one given holds a dirty.csv
// and a clean.csv with the same rows and columns in the same order.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const COMMAND = fileURLToPath(new URL("../dist/cli/assay.js", import.meta.url));
/** The exit status of a check that could not be made. */
const NOT_CHECKED = 2;

/** RFC 4180, apart from Assay's own reader, so that a fault of that reader cannot hide in the truth as well. */
function recordsOf(path) {
  const text = readFileSync(path, "utf8").replace(/^\uFEFF/, "");
  const field = /(?:"([^"]*(?:""[^"]*)*)"|([^,\r\n]*))(,|\r\n?|\n|$)/y;
  const records = [];
  for (let line = 1; field.lastIndex < text.length; ) {
    const record = { line, cells: [] };
    for (let end = ","; end === ","; ) {
      const [all, quoted, plain, ending] = field.exec(text);
      record.cells.push(quoted?.replaceAll('""', '"') ?? plain);
      line += all.match(/\r\n?|\n/g)?.length ?? 0;
      end = ending;
    }
    if (record.cells.length > 1 || record.cells[0] !== "") records.push(record);
  }
  return records;
}

/** The right value of each cell that differs, by its line in the dirty file and its column's place. */
function errorsIn(folder) {
  const [dirty, clean] = ["dirty.csv", "clean.csv"].map((name) => recordsOf(join(folder, name)).slice(1));
  if (dirty.length !== clean.length)
    throw new Error(`${folder}: dirty.csv has ${dirty.length} rows, but clean.csv has ${clean.length}.`);
  return new Map(
    dirty.flatMap(({ line, cells }, row) =>
      clean[row].cells.flatMap((right, at) =>
        right === (cells[at] ?? "") ? [] : [[`${line},${at}`, right]],
      ),
    ),
  );
}

/** Each flagged cell with its suggestion, or "". Duplicates and whole rows are left out: twins cannot judge them. */
function flaggedIn(folder, withNotes) {
  const scratch = mkdtempSync(join(tmpdir(), "assay-twins-"));
  try {
    const [out, cells] = [join(scratch, "report.json"), join(scratch, "cells.csv")];
    const { status, stderr } = spawnSync(
      process.execPath,
      [COMMAND, "check", join(folder, "dirty.csv"), "--out", out, "--cells", cells],
      { encoding: "utf8" },
    );
    if (status === NOT_CHECKED || !existsSync(out)) throw new Error(`${folder}: ${stderr.trim()}`);
    const { columns, findings } = JSON.parse(readFileSync(out, "utf8"));
    const counted = new Set(
      findings
        .filter(({ layer, standing }) => layer !== "dupes" && (withNotes || standing !== "note"))
        .map(({ id }) => id),
    );
    const flagged = new Map();
    for (const record of recordsOf(cells).slice(1)) {
      const [finding, , line, column, , suggestion] = record.cells;
      const at = columns.findIndex(({ name }) => name === column);
      const cell = `${line},${at}`;
      if (counted.has(finding) && at >= 0) flagged.set(cell, flagged.get(cell) || suggestion);
    }
    return flagged;
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

const share = (part, whole) => (whole > 0 ? part / whole : null);

function scoreOf(folder, withNotes) {
  const [errors, flagged] = [errorsIn(folder), flaggedIn(folder, withNotes)];
  const found = [...flagged.keys()].filter((cell) => errors.has(cell)).length;
  const suggested = [...flagged].filter(([, value]) => value !== "");
  return {
    table: basename(folder),
    errors: errors.size,
    flagged: flagged.size,
    suggested: suggested.length,
    precision: share(found, flagged.size),
    recall: share(found, errors.size),
    f1: share(2 * found, flagged.size + errors.size),
    right: share(suggested.filter(([cell, value]) => errors.get(cell) === value).length, suggested.length),
  };
}

const SHARES = ["precision", "recall", "f1", "right"];

function meanOf(scores) {
  const means = SHARES.map((name) => {
    const values = scores.flatMap((score) => score[name] ?? []);
    return [
      name,
      share(
        values.reduce((sum, value) => sum + value, 0),
        values.length,
      ),
    ];
  });
  return Object.fromEntries(means);
}

function print(scores) {
  const names = ["errors", "flagged", "suggested", ...SHARES];
  const width = Math.max(...scores.map(({ table }) => table.length), "table".length);
  const line = (first, cells) =>
    console.log(first.padEnd(width) + cells.map((cell) => cell.padStart(11)).join(""));
  const shown = (score, name) => score[name]?.toFixed(SHARES.includes(name) ? 3 : 0) ?? "-";
  line("table", names);
  for (const score of scores)
    line(
      score.table,
      names.map((name) => shown(score, name)),
    );
}

function main(words) {
  const [options, paths] = [true, false].map((isOption) =>
    words.filter((word) => word.startsWith("--") === isOption),
  );
  if (paths.length !== 1 || options.some((option) => option !== "--notes" && option !== "--json"))
    throw new Error("Usage: npm run bench:twins -- FOLDER [--notes] [--json]");
  if (!existsSync(COMMAND)) throw new Error("Build the command first: npm run build");
  const root = resolve(paths[0]);
  const folders = [
    root,
    ...readdirSync(root)
      .sort()
      .map((name) => join(root, name)),
  ].filter((folder) => ["dirty.csv", "clean.csv"].every((name) => existsSync(join(folder, name))));
  if (folders.length === 0) throw new Error(`No folder in ${root} has a dirty.csv and a clean.csv.`);
  const tables = folders.map((folder) => scoreOf(folder, options.includes("--notes")));
  const mean = meanOf(tables);
  if (options.includes("--json")) console.log(JSON.stringify({ tables, mean }, null, 2));
  else print([...tables, { table: "mean", ...mean }]);
}

try {
  main(process.argv.slice(2));
} catch (error) {
  console.error(error.message);
  process.exitCode = NOT_CHECKED;
}
