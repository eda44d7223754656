/**
 * A value's outline: `X` for a capital, `x` for any other letter, `0` for a digit, and the rest as it is.
 * A column has far fewer outlines than values, so whatever can be told from the outline is worked out once.
 */
export const outlineOf = (text: string): string =>
  text
    .replace(/(?!\p{Lu})\p{L}\p{M}*/gu, "x")
    .replace(/\p{Lu}\p{M}*/gu, "X")
    .replace(/\p{Nd}/gu, "0");

/** The shape that users see: `(x) x-x`, or when granular `(###) ###-##xx`. */
export const shapeOf = (outline: string, granular: boolean): string =>
  granular ? outline.replaceAll("X", "x").replaceAll("0", "#") : outline.replace(/[Xx0]+/g, "x");
