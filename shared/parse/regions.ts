let countries: Intl.DisplayNames | undefined;

/** Whether a text is a two-letter code of ISO 3166. */
export function isCountryCode(text: string): boolean {
  countries ??= new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  return /^[A-Z]{2}$/.test(text) && countries.of(text) !== undefined;
}
