import { NO_FLAGS } from "../../findings/detection.ts";
import type { FindingKinds } from "../../findings/vocabulary.ts";

export const ofSource = (kind: FindingKinds["source"]) =>
  ({ layer: "source", kind, columns: [], importance: "high", flags: NO_FLAGS }) as const;

/** A doubt about the reading that is worth a look, and costs nothing. */
export const noteOfSource = (kind: FindingKinds["source"]) =>
  ({ ...ofSource(kind), importance: "low", reach: 1, standing: "note" }) as const;
