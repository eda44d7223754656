import { adaptive } from "./adaptive/adaptive.ts";
import { dupes } from "./dupes/dupes.ts";
import { outliers } from "./outliers/outliers.ts";
import { patterns } from "./patterns/patterns.ts";
import { shapes } from "./shapes/shapes.ts";
import { values } from "./values/values.ts";

/** In the order in which they run. Layers that name a cause most exactly come first, so they claim a cell first. */
export const LAYERS = { values, shapes, outliers, patterns, dupes, adaptive };

export type LayerKey = keyof typeof LAYERS;
