type Answers = Map<object, Map<string, unknown>>;

/** What has been worked out from a table, and can be worked out again. The table store empties it when memory is short. */
export class Cache {
  /** By the object that each value was derived from, and then by what was asked of it. */
  readonly entries: Answers = new Map();
  readonly ofColumns: Answers = new Map();

  get<Value>(source: object, question: string, compute: () => Value): Value {
    return answered(this.entries, source, question, compute);
  }

  /** For what depends on one column alone, and so holds in any table that has it. */
  ofColumn<Value>(column: object, question: string, compute: () => Value): Value {
    return answered(this.ofColumns, column, question, compute);
  }

  /** A cache for another table, which shares what is known of the columns that both have. */
  sharedWith(columns: readonly object[]): Cache {
    const cache = new Cache();
    for (const column of columns) {
      const known = this.ofColumns.get(column);
      if (known) cache.ofColumns.set(column, known);
    }
    return cache;
  }

  clear(): void {
    this.entries.clear();
    this.ofColumns.clear();
  }
}

function answered<Value>(answers: Answers, source: object, question: string, compute: () => Value): Value {
  const known = answers.get(source) ?? new Map<string, unknown>();
  answers.set(source, known);
  if (!known.has(question)) known.set(question, compute());
  return known.get(question) as Value;
}
