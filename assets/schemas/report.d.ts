// Generated from report.schema.json.

export interface Report {
  version: 1;
  dataset: string;
  date: string;
  passed: boolean;
  score: number;
  passMark: number;
  verdict: string;
  breakdown: Array<{
    layer: "source" | "adaptive" | "shapes" | "values" | "outliers" | "patterns" | "dupes" | "relationships" | "rules";
    points: number;
    taken: number;
  }>;
  rules: Array<{
    id?: string;
    name: string;
    type: string;
    sentence: string;
    status: "passed" | "failed" | "error";
    message?: string;
    checked: number;
    failed: number;
    origin: "authored" | "inferred";
    severity: "fail" | "warn";
    dimension: "completeness" | "conformity" | "consistency" | "uniqueness" | "accuracy" | "timeliness" | "volume";
    tags: Array<string>;
    weight: number;
    importance: "low" | "medium" | "high" | "critical";
    figure?: number;
    scores?: Array<{
      row: number;
      score: number;
    }>;
  }>;
  findings: Array<Finding>;
  dimensions: Partial<Record<"completeness" | "conformity" | "consistency" | "uniqueness" | "accuracy" | "timeliness" | "volume", number>>;
  source: {
    name: string;
    rows: number;
    read: {
      encoding?: string;
      delimiter?: string;
      quote?: "\"" | "'" | "";
      escape?: "\"" | "\\";
      comment?: string;
      headerRow?: number;
      names?: Array<string>;
      dataLines?: Array<string>;
      skipLines?: Array<string>;
      strict?: boolean;
      sheet?: string;
      decimal?: "." | ",";
      dateOrder?: "mdy" | "dmy" | "ymd";
      nulls?: Array<string>;
      format: "csv" | "xlsx" | "xls" | "ods" | "html" | "parquet" | "json" | "jsonl" | "sqlite" | "query";
      firstSheet?: string;
      sheets?: Array<string>;
      isAligned?: boolean;
      namesInDoubt?: Array<string>;
    };
    skipped: Array<{
      line: number;
      reason: string;
      text?: string;
      label?: string;
    }>;
  };
  columns: Array<{
    name: string;
    type: "text" | "integer" | "decimal" | "boolean" | "date" | "time" | "timestamp";
    role: "identifier" | "code" | "category" | "measurement" | "date" | "year" | "name" | "prose" | "empty";
    kind?: "email" | "url" | "iban" | "isbn" | "gtin" | "phone" | "postcode" | "state" | "country" | "currency" | "latitude" | "longitude";
    nulls: number;
    empties: number;
    invalid: number;
    distinct: number;
    min?: number | string;
    max?: number | string;
    mean?: number | string;
    median?: number | string;
    histogram?: {
      from: number;
      to: number;
      rows: Array<number>;
    };
    commonest: Array<{
      text: string;
      rows: number;
    }>;
    shapes: Array<{
      text: string;
      rows: number;
    }>;
  }>;
  key?: {
    columns: Array<string>;
    origin: "stated" | "proposed";
  };
  changes?: Changes;
  notCompared?: string;
  adaptive?: {
    runs: number;
    learning: number;
  };
  untranslated?: Array<string>;
  layers: Array<{
    layer: "source" | "adaptive" | "shapes" | "values" | "outliers" | "patterns" | "dupes" | "relationships" | "rules";
    mode: "auto" | "manual" | "off";
    status: "ran" | "off" | "error";
    message: string;
    columns: Array<string>;
    dimension?: "completeness" | "conformity" | "consistency" | "uniqueness" | "accuracy" | "timeliness" | "volume";
  }>;
  previous?: {
    date: string;
    score: number;
    isRevised: boolean;
    gone: Array<{
      id: string;
      layer: "source" | "adaptive" | "shapes" | "values" | "outliers" | "patterns" | "dupes" | "relationships" | "rules";
      headline: string;
      wasFree?: boolean;
    }>;
  };
  omissions?: Array<string>;
  exemptions: Array<{
    id: string;
    at: string;
    note?: string;
    layer: "source" | "adaptive" | "shapes" | "values" | "outliers" | "patterns" | "dupes" | "relationships" | "rules";
    kind: string;
    columns: Array<string>;
  }>;
}

export interface Finding {
  shape?: string;
  value?: number;
  low?: number;
  high?: number;
  change?: "added" | "removed" | "renamed" | "altered";
  rule?: string;
  ruleId?: string;
  id: string;
  layer: "source" | "adaptive" | "shapes" | "values" | "outliers" | "patterns" | "dupes" | "relationships" | "rules";
  kind: string;
  columns: Array<string>;
  rows: number;
  headline: string;
  message: string;
  importance: "low" | "medium" | "high" | "critical";
  standing?: "housekeeping" | "note";
  reach: number;
  dimension?: "completeness" | "conformity" | "consistency" | "uniqueness" | "accuracy" | "timeliness" | "volume";
  isFatal?: boolean;
  since?: string;
  newRows?: number;
  points: number;
  status: "open" | "accepted" | "confirmed" | "resolved";
  decision?: {
    id: string;
    at: string;
    note?: string;
    always?: boolean;
  };
  evidence?: {
    kind: "bars";
    of: "values" | "shapes" | "rows";
    bars: Array<{
      label: string;
      rows: number;
      isFlagged: boolean;
    }>;
  } | {
    kind: "spread";
    scale: "number" | "moment" | "time";
    isUngrouped?: boolean;
    histogram: {
      from: number;
      to: number;
      rows: Array<number>;
    };
    boxes: Array<{
      label: string;
      q1: number;
      median: number;
      q3: number;
      low: number;
      high: number;
      flagged: Array<number>;
    }>;
  } | {
    kind: "breaks";
    breaks: Array<{
      given: string;
      premises: Array<{
        column: string;
        value: string | null;
      }>;
      expected: string;
      inference?: "order" | "bounds" | "equation" | "weekday" | "month" | "codePart" | "district" | "unknown";
      support: number;
      actual: string | null;
      rows: number;
    }>;
  } | {
    kind: "groups";
    total: number;
    sizes: Array<{
      size: number;
      groups: number;
    }>;
    groups: Array<{
      group: number;
      size: number;
      score: number;
      agreeing: Array<string>;
    }>;
  } | {
    kind: "band";
    label: string;
    points: Array<{
      date: string;
      value: number;
      low?: number;
      high?: number;
      isFlagged: boolean;
    }>;
  } | {
    kind: "changes";
    changes: Array<{
      before?: string;
      after?: string;
    }>;
  } | {
    kind: "lines";
    lines: Array<{
      line: number;
      cells: Array<string | null>;
      isFlagged: boolean;
    }>;
  } | {
    kind: "table";
    columns: Array<string>;
    rows: Array<Array<string | null>>;
    total: number;
  };
  examples: {
    columns: Array<{
      name: string;
      isFlagged: boolean;
    }>;
    rows: Array<{
      row: number;
      line: number;
      cells: Array<string | null>;
      suggestion?: string;
      grade?: "safe" | "likely";
      group?: number;
    }>;
  };
  trend?: "new" | "continuing";
}

export interface Changes {
  key: Array<string>;
  rows: {
    old: number;
    new: number;
    same: number;
    changed: number;
    added: number;
    removed: number;
    ambiguous: number;
  };
  columns: Array<{
    name: string;
    changed: number;
    rewritten: number;
  }>;
  schema: {
    added: Array<string>;
    removed: Array<string>;
    renamed: Array<{
      from: string;
      to: string;
    }>;
    reordered: boolean;
  };
}
