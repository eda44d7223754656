import Big from "big.js";
import * as z from "zod";
import { UserError } from "../../basics/errors.ts";
import { filter } from "../../basics/indices.ts";
import { formatNumber, list, percent } from "../../basics/wording.ts";
import type { Operand } from "../../expression/operand.ts";
import { Distribution } from "../../profile/distribution.ts";
import { NULL } from "../../table/string-dictionary.ts";
import { countsIn } from "../compare.ts";
import { allUnlessNamed, defineRule } from "../definition.ts";
import { type Feature, IsolationForest } from "../isolation-forest.ts";

const LISTED_SCORES = 100;
const ROWS_PER_SLICE = 2 ** 14;
const MAX_SAMPLES_IN_ALL_TREES = 50_000_000;

export const anomaly = defineRule({
  type: "anomaly",
  title: "Is no anomaly",
  synonyms: ["isolation forest", "unusual rows"],
  about: "The row's isolation forest score is not among the highest.",
  dimension: "accuracy",
  weight: 3,
  columns: allUnlessNamed("typed"),
  params: z.strictObject({
    samples: z
      .union([
        z.int().min(2),
        z.string().regex(/^(?:100|\d\d?(?:\.\d+)?)%$/, 'must be a count or a share such as "10%"'),
      ])
      .default(250)
      .describe("Rows that each tree learns from"),
    trees: z.int().min(1).max(1000).default(100).describe("Trees"),
    contamination: z.number().min(0).lt(0.5).default(0.1).describe("Share of rows that fails"),
    contaminationError: z.number().min(0).max(100).default(1).describe("Leeway of that share, in percent"),
    seed: z.int().default(0).describe("Seed"),
  }),
  seesNulls: true,
  sentence: (columns, { contamination }) =>
    `a row must not be among the ${percent(contamination)} most unusual${columns.length > 0 ? ` in ${list(columns)}` : ""}`,
  async rows(
    { columns, rows: given, view, scope },
    { samples: wanted, trees, seed, contamination, contaminationError },
  ) {
    const rows = filter(given, (row) => columns.some(({ codes }) => codes[row] !== NULL));
    const asked =
      typeof wanted === "number" ? wanted : Math.ceil((Number.parseFloat(wanted) * rows.length) / 100);
    const samples = Math.min(rows.length, Math.max(2, asked));
    if (samples * trees > MAX_SAMPLES_IN_ALL_TREES)
      throw new UserError(
        `Its trees would learn from over ${formatNumber(MAX_SAMPLES_IN_ALL_TREES)} rows in all. Lower samples or trees.`,
      );
    const forest = new IsolationForest(
      columns.map((column) => featureOf(column, rows)),
      rows,
      { trees, samples, seed },
    );
    const scores = new Float64Array(view.table.rows).fill(Number.NaN);
    for (let at = 0; at < rows.length; at++) {
      if (at % ROWS_PER_SLICE === 0)
        await scope.progress({ label: "Scoring anomalies", done: at / rows.length });
      scores[rows[at]] = forest.score(rows[at]);
    }

    const ranked = rows.toSorted((a, b) => scores[b] - scores[a] || a - b);
    const failing = failingCount(ranked, scores, contamination, contaminationError);
    const fails = new Set(ranked.subarray(0, failing));
    return {
      passes: (row) => (Number.isNaN(scores[row]) ? undefined : !fails.has(row)),
      scores: Array.from(ranked.subarray(0, LISTED_SCORES), (row) => ({
        row: row + 1,
        score: Number(scores[row].toFixed(6)),
      })),
    };
  },
});

/** Text counts as how often its value occurs, and a null as the median. */
function featureOf(column: Operand, rows: Int32Array): Feature {
  const counts = countsIn(column, rows);
  const values = column.type === "text" ? Float64Array.from(counts) : column.values.slice();
  values[NULL] = Number.NaN;
  values[NULL] = new Distribution({ values }, { counts }).quantile(0.5) ?? 0;
  return { codes: column.codes, values };
}

/** The share asked for. Within its leeway it moves so that rows of equal score fare alike. */
function failingCount(
  ranked: Int32Array,
  scores: Float64Array,
  share: number,
  leewayPercent: number,
): number {
  const exact = Big(share).times(ranked.length).round(0, Big.roundDown).toNumber();
  const leeway = Math.floor((leewayPercent * ranked.length) / 100);
  const splitsNoTie = (count: number) =>
    count >= 0 && count < ranked.length && scores[ranked[count - 1]] !== scores[ranked[count]];
  for (let off = 0; off <= leeway; off++) {
    const moved = [exact - off, exact + off].find(splitsNoTie);
    if (moved !== undefined) return moved;
  }
  return exact;
}
