import { hashOf } from "../../basics/hash.ts";
import { placeOfMarks } from "../../findings/finding.ts";
import { outlineOf, shapeOf } from "../../parse/shape.ts";
import type { Review } from "../../scoring/review.ts";

/** Tells whether the user has accepted a value's shape in a column, at either grain. */
export function hasAcceptedShape(review: Review, column: string): (text: string) => boolean {
  const marks = review.acceptedMarks(placeOfMarks({ layer: "shapes", kind: "shape", columns: [column] }));
  return (text) =>
    marks.size > 0 &&
    [true, false].some((granular) => marks.has(hashOf([shapeOf(outlineOf(text), granular)])));
}
