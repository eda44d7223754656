import type { Relationship } from "../../history/membership.ts";
import type { WrittenPlan } from "../../plan/plan.ts";
import type { Conventions } from "../../profile/parse-column.ts";
import type { ColumnSettings } from "../../profile/profile.ts";
import type { ReadSettings } from "../../read/settings.ts";
import type { WrittenRule } from "../../rules/rule.ts";

export type Demand = { type: string; columns?: string[]; [parameter: string]: unknown };

/** A plan that grows as a contract is read. */
export class PlanDraft {
  readonly columns = new Map<string, ColumnSettings>();
  readonly references = new Map<string, { file: string; read: ReadSettings }>();
  /** The columns that the data need not have. */
  readonly optional = new Set<string>();
  /** In a delivery, its keys into other tables. */
  readonly relationships: Relationship[] = [];
  readonly #rules = new Map<string, WrittenRule>();
  readonly #untranslated = new Set<string>();

  constructor(
    readonly read: ReadSettings = {},
    readonly tags: readonly string[] = [],
  ) {}

  /** What is demanded twice, as by `required` and by a primary key, is checked once. */
  add(name: string, demand: Demand): void {
    const ifPresent = demand.columns?.some((column) => this.optional.has(column)) || undefined;
    for (let copy = 1; ; copy++) {
      const rule = { name: name.trim() + (copy > 1 ? ` (${copy})` : ""), ...demand, ifPresent };
      const namesake = this.#rules.get(rule.name) ?? rule;
      if (JSON.stringify(namesake) !== JSON.stringify(rule)) continue;
      this.#rules.set(rule.name, rule);
      return;
    }
  }

  /** Records a demand of the contract that no rule checks. */
  skip(what: string): void {
    this.#untranslated.add(what);
  }

  /** A table has one decimal mark and one date order. Says whether these can be the ones. */
  adopts(conventions: Partial<Conventions>): boolean {
    const { decimal = this.read.decimal, dateOrder = this.read.dateOrder } = conventions;
    const isSameMark = (this.read.decimal ?? decimal) === decimal;
    const isSameOrder = (this.read.dateOrder ?? dateOrder) === dateOrder;
    if (isSameMark && isSameOrder) Object.assign(this.read, conventions);
    return isSameMark && isSameOrder;
  }

  get plan(): WrittenPlan {
    const parts = {
      read: this.read,
      tags: [...new Set(this.tags)],
      columns: Object.fromEntries(this.columns),
      references: Object.fromEntries(this.references),
      rules: [...this.#rules.values()],
      untranslated: [...this.#untranslated],
    };
    const filled = Object.entries(parts).filter(([, part]) => Object.keys(part).length > 0);
    // The round trip leaves out what is undefined.
    return JSON.parse(JSON.stringify({ version: 1, ...Object.fromEntries(filled) }));
  }
}
