import * as z from "zod";
import type { Surroundings } from "../rules/view.ts";
import { codesWhere, rowsWith } from "../table/column.ts";
import type { Draft, DraftColumn } from "./draft.ts";

/** New texts for some rows of a column. Rows that are gone, or hold that text already, are passed over. */
export interface Rewrite {
  column: DraftColumn;
  rows: Iterable<number>;
  textAt(row: number): string | null;
}

/** What a step asks for. It changes no cell itself, so that every change is counted and logged in one place. */
export interface Effect {
  rewrites?: Rewrite[];
  /** Ascending. */
  removed?: Int32Array;
  /** The row that a removed one was merged into. */
  into?: ReadonlyMap<number, number>;
  unmatched?: number;
  notes?: string[];
}

export interface StepContext extends Surroundings {
  draft: Draft;
  /** Gives the same value as long as the steps before this one and the question are the same. */
  remember<Value>(question: unknown, compute: () => Promise<Value>): Promise<Value>;
}

export function defineStep<const Type extends string, Shape extends z.ZodRawShape>(definition: {
  type: Type;
  title: string;
  params: Shape;
  sentence(step: z.output<z.ZodObject<Shape>>): string;
  run(step: z.output<z.ZodObject<Shape>>, context: StepContext): Effect | Promise<Effect>;
}) {
  const off = z.boolean().optional().describe("Switched off");
  return {
    ...definition,
    schema: z.strictObject({ type: z.literal(definition.type), ...definition.params, off }),
  };
}

/** Rewrites a column text by text. Each different text is looked at once. */
export function eachText(
  column: DraftColumn,
  rewrite: (text: string, code: number) => string | null,
  mayChange: (code: number) => boolean = () => true,
): Rewrite {
  const { cells } = column;
  const changed = new Map<number, string | null>();
  for (const code of codesWhere(cells, mayChange)) {
    const text = cells.texts.at(code);
    const rewritten = rewrite(text, code);
    if (rewritten !== text) changed.set(code, rewritten);
  }
  return {
    column,
    rows: rowsWith(cells, changed.keys()),
    textAt: (row) => changed.get(cells.codes[row]) ?? null,
  };
}
