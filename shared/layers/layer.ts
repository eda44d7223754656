import type * as z from "zod";
import type { Progress } from "../basics/progress.ts";
import type { Engine } from "../engine/engine.ts";
import type { Detection } from "../findings/detection.ts";
import type { Dimension, LayerName } from "../findings/vocabulary.ts";
import type { IndexedMetrics } from "../history/metrics.ts";
import type { Past } from "../history/past.ts";
import type { Memory, RunMetrics } from "../history/run.ts";
import type { ColumnProfile, Profile } from "../profile/profile.ts";
import type { SpillStore } from "../table/spill.ts";
import type { Claims } from "./claims.ts";

export interface Context {
  table: Profile;
  fileName?: string;
  engine: Engine;
  /** The day or instant that the data stands for. */
  date: string;
  /** The same, or the last day of a month or other period. */
  until: string;
  fingerprint: string;
  metrics: IndexedMetrics;
  past: Past;
  /** The cells that earlier layers in auto have already explained. */
  claims: Claims;
  progress: Progress;
  spill?: SpillStore;
}

export interface Findings {
  detections: Detection[];
  /** The columns that were looked at, and a sentence on how. */
  columns: readonly ColumnProfile[];
  message: string;
  /** What was measured, for a layer that does not always measure the same. */
  dimension?: Dimension;
  memories?: Memory[];
  /** The run's metrics, now with their bands. */
  metrics?: RunMetrics;
}

export interface Layer<Settings> {
  name: LayerName;
  title: string;
  /** What the layer looks for, for a person who has not met it. */
  about: string;
  dimension?: Dimension;
  settings: z.ZodType<Settings>;
  /** Chooses its own columns and settings, and would rather miss a fault than raise a false alarm. */
  auto(context: Context): Promise<Findings>;
  /** Does exactly what it is told. */
  manual(context: Context, settings: Settings): Promise<Findings>;
}

export const defineLayer = <Schema extends z.ZodType>(
  layer: Omit<Layer<z.output<Schema>>, "settings"> & { settings: Schema },
) => layer;
