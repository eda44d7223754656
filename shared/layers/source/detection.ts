import { NO_FLAGS } from "../../findings/detection.ts";
import type { FindingKinds } from "../../findings/vocabulary.ts";

export const ofSource = (kind: FindingKinds["source"]) =>
  ({ layer: "source", kind, columns: [], importance: "high", flags: NO_FLAGS }) as const;
