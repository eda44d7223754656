/** The value, or undefined for text that is not JSON. For stored records, where a schema has the last word anyway. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
