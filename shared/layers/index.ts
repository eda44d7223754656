import { adaptive } from "./adaptive/adaptive.ts";
import { dupes } from "./dupes/dupes.ts";
import { outliers } from "./outliers/outliers.ts";
import { patterns } from "./patterns/patterns.ts";
import { shapes } from "./shapes/shapes.ts";
import { values } from "./values/values.ts";

/** In the order they run: the more a layer can say about a cell, the earlier it may claim it. */
export const LAYERS = { values, shapes, outliers, patterns, dupes, adaptive };

export type LayerKey = keyof typeof LAYERS;
