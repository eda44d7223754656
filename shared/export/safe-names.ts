import { escapeRegExp } from "../basics/pattern.ts";
import { quote } from "../basics/wording.ts";
import type { Report } from "../check/report.ts";

/** What stands for a column that only an earlier run had. Nothing tells whether that run's header was a record. */
const EARLIER_COLUMN = "an earlier column";
/** Anything but a shape's own signs and the punctuation that formats are made of. */
const SYMBOL = /[^x#\s\-_.,:;/()@'+]|(?<=.)\+(?!#)/gu;

/** A shape keeps every symbol, and so may be the value itself, as `++` and `♀` are. */
export const safeShape = (shape: string): string => shape.replace(/[x#]/.test(shape) ? SYMBOL : /\S+/gu, "?");

/** Replaces the names in a report that may be values from a file. */
export class SafeNames {
  readonly #columns = new Map<string, string>();
  readonly #doubtful: RegExp | undefined;
  /** How a sentence quotes each name that may stay, or that has a stand-in. */
  readonly #quoted = new Map<string, string>();

  constructor({ source, columns, rules, findings }: Report) {
    const doubtful = new Set(source.read.namesInDoubt);
    const sound = new Set(columns.map(({ name }) => name).filter((name) => !doubtful.has(name)));
    // A rule's columns are named by the plan, whether the file has them or not.
    for (const name of findings.flatMap((finding) => (finding.layer === "rules" ? finding.columns : [])))
      this.#columns.set(name, doubtful.size > 0 ? EARLIER_COLUMN : name);
    for (const [at, { name }] of columns.entries()) {
      let standIn = `column_${at + 1}`;
      while (sound.has(standIn)) standIn += "_";
      this.#columns.set(name, sound.has(name) ? name : standIn);
    }
    const longestFirst = [...doubtful].sort((a, b) => b.length - a.length).map(escapeRegExp);
    if (doubtful.size > 0)
      this.#doubtful = new RegExp(`(?<![\\p{L}\\p{N}])(?:${longestFirst.join("|")})(?![\\p{L}\\p{N}])`, "gu");

    for (const { shape } of findings)
      if (shape !== undefined) this.#quoted.set(quote(shape), safeShape(shape));
    for (const { name } of rules) this.#quoted.set(quote(name), this.within(name));
    for (const [name, standIn] of this.#columns) this.#quoted.set(quote(name), standIn);
  }

  get areInDoubt(): boolean {
    return this.#doubtful !== undefined;
  }

  readonly column = (name: string): string => this.#columns.get(name) ?? EARLIER_COLUMN;

  /** For a text of the user's that may hold a column's name, as the name of a suggested rule does. */
  readonly within = (text: string): string =>
    this.#doubtful ? text.replace(this.#doubtful, this.column) : text;

  /** For a sentence of Assay's. Whatever it quotes that is not known to be safe is left out. */
  readonly sentence = (text: string): string => {
    let [safe, rest] = ["", text];
    for (let start = rest.indexOf("“"); start >= 0; start = rest.indexOf("“")) {
      // A name may hold quotes itself, so each closing one is tried.
      const ends = Array.from(rest.matchAll(/”/g), ({ index }) => index + 1).filter((end) => end > start);
      const end = ends.findLast((at) => this.#quoted.has(rest.slice(start, at)));
      safe += rest.slice(0, start) + quote(this.#quoted.get(rest.slice(start, end ?? start)) ?? "…");
      rest = rest.slice(end ?? ends.at(-1) ?? rest.length);
    }
    return safe + rest;
  };
}
