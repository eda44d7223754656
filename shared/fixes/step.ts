import * as z from "zod";
import type { Effect, StepContext } from "./definition.ts";
import { dropColumn, renameColumn } from "./steps/columns.ts";
import { dates } from "./steps/dates.ts";
import { merge } from "./steps/merge.ts";
import { edit, removeRows, set } from "./steps/rows.ts";
import { changeCase, decodeHtml, pad, replace, trim, ungarble } from "./steps/texts.ts";

/** Every type of step, in the order that menus list them. */
export const STEP_TYPES = [
  trim,
  replace,
  changeCase,
  dates,
  pad,
  ungarble,
  decodeHtml,
  set,
  edit,
  removeRows,
  merge,
  renameColumn,
  dropColumn,
] as const;

type Schema = (typeof STEP_TYPES)[number]["schema"];

export const FixStep = z.discriminatedUnion(
  "type",
  STEP_TYPES.map(({ schema }) => schema) as [Schema, ...Schema[]],
);
export type FixStep = z.output<typeof FixStep>;
export type WrittenStep = z.input<typeof FixStep>;

interface StepType {
  sentence(step: FixStep): string;
  run(step: FixStep, context: StepContext): Effect | Promise<Effect>;
}

export const typeOfStep = (step: FixStep) => STEP_TYPES.find(({ type }) => type === step.type) as StepType;

export const sentenceOf = (step: FixStep): string => typeOfStep(step).sentence(step);
