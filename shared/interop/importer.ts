import type { WrittenPlan } from "../plan/plan.ts";

/** Another tool's way to say what a plan says. */
export interface Importer {
  format: string;
  /** Whether the document is meant to be of this format, sound or not. */
  recognizes(document: Record<string, unknown>): boolean;
  translate(document: unknown, dataFileName?: string): WrittenPlan;
}
