import { times } from "./check.ts";

// One table of examples for the whole catalogue, which runs on both DuckDBs and on Spark.

const ID = "12345678901234567";
const NUMBERS = { v: [-1, 0, 1, 2.5, null] };
const MOMENTS = {
  v: ["2026-02-28T23:59:59Z", "2026-03-01T00:00:00Z", "2026-03-01T23:59:59Z", "2026-03-02T01:00:00+02:00"],
};
const PAIRS = { a: [1, 2, 3, null], b: ["2.0", "2.0", "2.9", "1.0"] };
const GAPS = { a: [1, null, null], b: ["x", "y", null] };
const BLANKS = { v: ["a", " ", "", null] };
const CARDS = {
  v: [
    "4111 1111 1111 1111",
    "4111-1111-1111-1112",
    "4111  1111 1111 1111",
    "paid by 4111111111111111.",
    "94111111111111111",
  ],
};
const ADDRESSES = {
  v: [
    "12 High St, Leeds, LS1 4AP, United Kingdom",
    "Storgata 5\n0155 Oslo",
    "High St, Leeds, LS1 4AP",
    "5 Rue Haute, 75001, France",
  ],
};
const DAYS = { v: ["2026-03-01", "2026-03-02", "2026-03-02", "2026-03-04"] };
const FIRMS = {
  name: ["Acme Ltd.", "ACME LTD", "Acmee Ltd", "Borealis", "Borealis Group"],
  id: [1, 1, 2, 3, 4],
};
export const SCRIPTS = [
  {
    code: "const isEven = (n) => n % 2 === 0;",
    functions: [{ name: "isEven", parameters: [{ name: "n", type: "integer" }], returns: "boolean" }],
  },
];

const OTHER = { reference: "other" };
const TOTALS = { columns: [], expression: "sum(v)", referenceExpression: "sum(v)" };

// Each case: the type, its parameters, the table, and the rows that must fail or, for the whole table, its status.
// A rule gets all of the table's columns unless it names some.
export const EXAMPLES = [
  ["notNull", {}, GAPS, [2, 3]],
  ["notNull", {}, BLANKS, [4]],
  ["anyNotNull", {}, GAPS, [3]],
  ["completeness", { notNull: true }, BLANKS, [4]],
  ["completeness", { notEmpty: true }, BLANKS, [3, 4]],
  ["completeness", { notBlank: true }, BLANKS, [2, 3, 4]],
  ["completeness", { text: "" }, BLANKS, [1, 2, 4]],
  ["requiredValues", { values: ["2.50", 0] }, NUMBERS, "passed"],
  ["requiredValues", { values: [0, 7] }, NUMBERS, "failed"],
  ["between", { min: 0, max: 1 }, NUMBERS, [1, 4]],
  ["between", { min: 1, max: 2 }, { v: ["1,5", "2,01", "1.000,5"] }, [2, 3]],
  ["minValue", { value: 1 }, NUMBERS, [1, 2]],
  ["maxValue", { value: 1 }, NUMBERS, [4]],
  ["positive", {}, NUMBERS, [1, 2]],
  ["notNegative", {}, NUMBERS, [1]],
  ["equalTo", { value: 1, tolerance: 0.1 }, { v: [1.1, 0.9, 1.11] }, [3]],
  ["minLength", { value: 2 }, { v: ["😀", "ab", "", null] }, [1, 3]],
  ["maxLength", { value: 2 }, { v: ["😀😀", "007", "ab "] }, [2, 3]],
  ["isType", { dataType: "integer" }, { v: ["1", "1.5", "one", "", null] }, [2, 3, 4]],
  ["isType", { dataType: "date" }, { v: ["28/02/2026", "30/02/2026"] }, [2]],
  ["expectedValues", { values: ["a"] }, { v: ["a", "A", "a ", "", null] }, [2, 3, 4]],
  ["expectedValues", { values: [1.5] }, { v: ["1.50", "1.5", "1.51"] }, [3]],
  [
    "expectedValues",
    { values: ["1,5", 2.25, "3.75", "1.000,5"] },
    { v: ["1,50", "2,25", "3,75", "1.000,5", "15"] },
    [5],
  ],
  ["expectedValues", { values: [`${ID}8`] }, { v: [`${ID}8`, `${ID}9`] }, [2]],
  [
    "expectedValues",
    { values: ["2026-03-13", "01/03/2026"] },
    { v: ["13/03/2026", "01/03/2026", "03/01/2026"] },
    [3],
  ],
  ["valueConformity", { values: [-1], ranges: [{ from: 1, to: 2 }] }, NUMBERS, [2, 4]],
  ["valueConformity", { values: [-1], ranges: [{ from: 1, to: 2 }], negate: true }, NUMBERS, [1, 3]],
  ["valueConformity", { ranges: [{ from: "2026-03-01", to: "2026-03-01" }] }, MOMENTS, [1, 4]],
  [
    "valueConformity",
    { values: ["free"], ranges: [{ from: 1, to: 5 }] },
    { v: ["free", 3, 9, "dear"] },
    [3, 4],
  ],
  [
    "valueConformity",
    { ranges: [{ from: 1, to: 5 }], negate: true },
    { v: ["free", 3, 9, "dear"] },
    [1, 2, 4],
  ],
  ["valueConformity", { list: { reference: "other", column: "v" } }, NUMBERS, [1, 2], { v: ["1.0", "2.50"] }],
  ["isCreditCard", {}, CARDS, [2, 3, 4, 5]],
  ["containsCreditCard", {}, CARDS, [2, 3, 5]],
  ["containsEmail", {}, { v: ["write to zoë@example.org", "ann@localhost", "@example.org"] }, [2, 3]],
  [
    "containsUrl",
    { negate: true },
    { v: ["see HTTPS://example.org", "example.org", "http:// x", null] },
    [1],
  ],
  [
    "containsSocialSecurityNumber",
    {},
    { v: ["no. 123-45-6789", "666-45-6789", "900-45-6789", "123-00-6789", "123-45-67890"] },
    [2, 3, 4, 5],
  ],
  ["isAddress", {}, ADDRESSES, [3, 4]],
  ["isAddress", { parts: ["country"] }, ADDRESSES, [2, 3]],
  ["fieldCount", { columns: [], value: 3 }, PAIRS, "passed"],
  ["fieldCount", { columns: [], value: 2 }, PAIRS, "failed"],
  [
    "expectedSchema",
    { columns: [], schema: { b: "decimal", a: "decimal" }, allowOthers: true },
    PAIRS,
    "passed",
  ],
  ["expectedSchema", { columns: [], schema: { b: "decimal", a: "decimal" } }, PAIRS, "failed"],
  ["expectedSchema", { columns: [], schema: { b: "date" }, allowOthers: true }, PAIRS, "failed"],
  ["expectedSchema", { columns: [], schema: { gone: "text" }, allowOthers: true }, PAIRS, "failed"],
  ["equalToField", {}, PAIRS, [1, 3]],
  ["equalToField", { tolerance: 0.1 }, PAIRS, [1]],
  ["equalToField", {}, { a: [`${ID}8`, `${ID}8`], b: [`${ID}8`, `${ID}9`] }, [2]],
  [
    "equalToField",
    {},
    { a: ["2026-03-01", "2026-03-01"], b: ["2026-03-01T01:00:00+01:00", "2026-03-01T01:00:00Z"] },
    [2],
  ],
  ["greaterThanField", {}, PAIRS, [1, 2]],
  ["greaterThanField", {}, { a: ["pear", "apple"], b: ["fig", "fig"] }, [2]],
  ["lessThanField", { inclusive: true }, PAIRS, [3]],
  ["userDefinedFunction", { function: "isEven" }, { v: [2, 3, null] }, [2]],
  ["unique", {}, { v: ["1.5", "1.50", "2", null, null] }, [1, 2, 4, 5]],
  ["unique", {}, { v: [`${ID}8`, `${ID}9`, `${ID}7`, `${ID}9`] }, [2, 4]],
  ["unique", {}, { a: [1, 1, 1], b: ["x", "X", "x"] }, [1, 3]],
  ["uniqueness", {}, { v: ["a", "a", null, null] }, [1, 2]],
  ["entityResolution", {}, FIRMS, [1, 2, 3]],
  ["entityResolution", { similarity: 100, substrings: true }, FIRMS, [4, 5]],
  ["distinctCount", { min: 2, max: 2 }, { v: ["1.5", "1.50", "1.5", null] }, "passed"],
  ["distinctCount", { max: 3 }, NUMBERS, "failed"],
  ["sum", { value: 0.3 }, { v: [0.1, 0.2, null] }, "passed"],
  ["sum", { value: 2, tolerance: 0.4 }, NUMBERS, "failed"],
  ["metric", { comparison: "value", min: 0.625, max: 0.625 }, NUMBERS, "passed"],
  ["metric", { comparison: "value", aggregate: "min", min: 0 }, NUMBERS, "failed"],
  [
    "anomaly",
    { contamination: 0.01 },
    { a: [...times(99, (at) => at % 10), 500], b: times(100, (at) => at % 7) },
    [100],
  ],
  ["anomaly", { contamination: 0 }, NUMBERS, []],
  ["afterDateTime", { value: "2026-03-01" }, MOMENTS, [1, 2, 3]],
  ["beforeDateTime", { value: "2026-03-01" }, MOMENTS, [2, 3, 4]],
  ["beforeDateTime", { value: "2026-03-01" }, { v: ["13/02/2026", "01/03/2026", "03/01/2026"] }, [2]],
  ["betweenTimes", { min: "2026-03-01", max: "2026-03-01" }, MOMENTS, [1, 4]],
  ["notFuture", {}, MOMENTS, [4]],
  [
    "timeliness",
    { within: 2 },
    { a: times(3, () => "2026-03-01"), b: ["2026-03-03", "2026-03-04", "2026-02-28"] },
    [2, 3],
  ],
  ["timeliness", { within: 30, unit: "minute" }, { a: ["09:00", "09:00"], b: ["09:30", "09:31"] }, [2]],
  ["minPartitionSize", { columns: [], value: 4 }, DAYS, "passed"],
  ["minPartitionSize", { value: 2 }, DAYS, "failed"],
  ["timeDistributionSize", { min: 1 }, DAYS, "failed"],
  ["timeDistributionSize", { interval: "week", min: 1, max: 3 }, DAYS, "passed"],
  ["volumetric", { columns: [], comparison: "value", min: 4 }, DAYS, "passed"],
  ["volumetric", { columns: [], comparison: "value", max: 3 }, DAYS, "failed"],
  ["completeness", { expression: "v IS NULL OR v = 'a'" }, BLANKS, [2, 3]],
  ["matchesPattern", { pattern: "a|\\d+" }, { v: ["007", "a1", "a", "", null] }, [2, 4]],
  ["matchesPattern", { pattern: "'\\d", partial: true }, { v: ["x'1y", "x1"] }, [2]],
  ["typeConformity", { formats: [{ regex: "a+" }, { regex: "b" }] }, { v: ["aa", "b", "ab"] }, [3]],
  [
    "typeConformity",
    { formats: [{ number: "money" }, { date: "iso" }, { regex: "n/a" }] },
    { v: ["1,000.00", "1000.00", "2026-02-28", "2026-02-30", "n/a"] },
    [2, 4],
  ],
  ["satisfiesExpression", { expression: "a >= b" }, PAIRS, [1]],
  [
    "predictedBy",
    { columns: ["c"], expression: "a + b" },
    { a: [0.1, 0.1, null], b: [0.2, 0.2, 1], c: [0.3, 0.31, 5] },
    [2],
  ],
  [
    "predictedBy",
    { columns: ["a"], expression: "b / 3", tolerance: 0.01 },
    { a: [0.33, 0.32, 1.01], b: [1, 1, 3] },
    [2],
  ],
  ["existsIn", OTHER, NUMBERS, [1, 2], { v: ["1.0", "2.50", null] }],
  ["existsIn", OTHER, { v: [`${ID}8`, `${ID}9`] }, [2], { v: [`${ID}8`] }],
  ["existsIn", OTHER, { v: ["13/03/2026", "01/03/2026"] }, [2], { v: ["2026-03-13", "2026-01-03"] }],
  [
    "existsIn",
    { ...OTHER, referenceColumns: ["x", "y"], referenceFilter: "x < 3" },
    PAIRS,
    [2, 3],
    { x: [1, 2, 3], y: [2, 7, 2.9] },
  ],
  ["notExistsIn", OTHER, NUMBERS, [3], { v: [1, null] }],
  ["isReplicaOf", OTHER, GAPS, "passed", { a: [null, 1, null], b: [null, "x", "y"] }],
  ["isReplicaOf", OTHER, { v: ["a", "b", "a"] }, [3], { v: ["b", "a"] }],
  ["isReplicaOf", OTHER, { v: ["a"] }, "failed", { v: ["a", "a"] }],
  ["query", { sql: "SELECT _row FROM data WHERE v = 'b'" }, { v: ["a", "b", null] }, [2]],
  ["aggregationComparison", { ...TOTALS, ...OTHER }, { v: [0.1, 0.2] }, "passed", { v: [0.3] }],
  ["aggregationComparison", { ...TOTALS, filter: "v > 0", comparison: "gt" }, NUMBERS, "passed"],
  ["aggregationComparison", { ...TOTALS, filter: "v > 9", comparison: "lt" }, NUMBERS, "failed"],
  [
    "aggregationComparison",
    { columns: [], expression: "max(v)", referenceExpression: "now()", comparison: "lte" },
    DAYS,
    "failed",
  ],
  [
    "uniqueness",
    { match: { a: "abs(a - b) <= 0.1" } },
    { a: [1, 1.1, 1.21, 1], b: ["x", "x", "x", "y"] },
    [1, 2],
  ],
  [
    "uniqueness",
    { match: { v: "levenshtein(a, b) <= 1" } },
    { v: ["Maria", "Tom", "Mario", "Ida", "Ida"] },
    [1, 3, 4, 5],
  ],
];
