import type { Detection } from "../findings/detection.ts";

const COMPARED_ROWS = 1000;

/** A fact that several columns show in the very same rows costs once. The other columns get notes. */
export function oncePerFact(detections: readonly Detection[]): Detection[] {
  const told = new Set<string>();
  return detections.map((detection) => {
    if (detection.standing) return detection;
    const fact =
      detection.kind + detection.flags.rows.length + detection.flags.rows.subarray(0, COMPARED_ROWS).join();
    const isTold = told.has(fact);
    told.add(fact);
    return isTold ? { ...detection, importance: "low", standing: "note" } : detection;
  });
}
