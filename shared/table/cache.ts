/** What has been worked out from a table, and can be worked out again. The table store empties it when memory is short. */
export class Cache {
  /** By the object that each value was derived from, and then by what was asked of it. */
  readonly entries = new Map<object, Map<string, unknown>>();

  get<Value>(source: object, question: string, compute: () => Value): Value {
    const known = this.entries.get(source) ?? new Map<string, unknown>();
    this.entries.set(source, known);
    if (!known.has(question)) known.set(question, compute());
    return known.get(question) as Value;
  }

  clear(): void {
    this.entries.clear();
  }
}
