import fc from "fast-check";
import { expect, test } from "vitest";
import { checkFile, only, read, times } from "../../support/check.ts";
import { inChunks } from "../../support/formats.ts";

test.each([
  ["an array", "json", '[{"id":1},{"id":2}]'],
  ["lines", "jsonl", '{"id":1}\r\n{"id":2}\r\n'],
  ["an object with one array of records", "json", '{"page":1,"tags":["a"],"items":[{"id":1},{"id":2}]}'],
])("reads records from %s", async (_, format, text) => {
  expect(await read(text)).toMatchObject({
    read: { format },
    names: ["id"],
    types: ["integer"],
    rows: [["1"], ["2"]],
  });
});

test("takes the keys of all records, flattens objects and keeps arrays as text", async () => {
  const table = await read('[{"b": {"c": true}}, {"a": [1, {"x": "y"}], "b": {"c": null}}]');
  expect([table.names, table.rows]).toEqual([
    ["b.c", "a"],
    [
      ["true", null],
      [null, '[1,{"x":"y"}]'],
    ],
  ]);
});

test("keeps the digits of numbers as written", async () => {
  const { rows } = await read('[{"id": 12345678901234567890, "price": 1.10}]');
  expect(rows).toEqual([["12345678901234567890", "1.10"]]);
});

test("takes any word as a key", async () => {
  expect((await read('[{"__proto__": 1, "constructor": 2, "2": 3}]')).names).toEqual([
    "__proto__",
    "constructor",
    "2",
  ]);
});

test("loses neither of two keys that flatten to one name", async () => {
  expect((await read('[{"a.b": 1, "a": {"b": 2}}]')).rows).toEqual([["1", "2"]]);
});

test("tells an empty text from null", async () => {
  const { report } = await checkFile('[{"a":""},{"a":null},{"a":"x"}]', { plan: only() });
  expect(report.columns[0]).toMatchObject({ nulls: 1, empties: 1 });
});

test("gives each record the line it starts on", async () => {
  expect((await read('[\n {\n  "a": 1\n },\n {"a": 2}\n]')).lines).toEqual([2, 5]);
});

test.each([1, 2, 3])("skips and reports broken line %d of JSON Lines", async (line) => {
  const text = ['{"a":1}', '{"a":2}'].toSpliced(line - 1, 0, '{"a":').join("\n");
  const { report, kinds } = await checkFile(text, { plan: only() });
  expect([report.source.rows, report.source.skipped, kinds]).toEqual([
    2,
    [{ line, reason: "not a JSON record" }],
    ["badLine"],
  ]);
});

test.each([
  ["a comment above a list", '// Exported today\n[\n{"id": 1},\n{"id": 2}\n]'],
  ["a comment above an object", '/* Exported\ntoday */\n{\n"data": [{"id": 1},\n{"id": 2}]\n}'],
  ["the fence of a copied block", '```json\n[\n{"id": 1},\n{"id": 2}\n]\n```\n'],
  ["a comment above JSON Lines", '# Exported today\n{"id": 1}\n{"id": 2}\n'],
])("is not taken for delimited text because of %s", async (_, text) => {
  expect(await read(text)).toMatchObject({ names: ["id"], rows: [["1"], ["2"]] });
});

test("reads Python's NaN and Infinity as words, and leaves them alone within texts", async () => {
  const { rows } = await read('[{"a": NaN, "b": -Infinity, "c": "a \\" NaN\u2028# b"}]');
  expect(rows).toEqual([["NaN", "-Infinity", 'a " NaN\u2028# b']]);
});

test.each([",\n", "\n,"])(
  "reads a document whose list starts on its first line, with %j between records",
  async (between) => {
    const records = ['{"id":1,"note":"]"}', '{"id":2}', '{"id":3}'].join(between);
    const { rows, skipped } = await read(`{"about":{"tags":["["]},"items":[${records}],"box":[1]}`);
    expect([rows.map(([id]) => id), skipped]).toEqual([["1", "2", "3"], []]);
  },
);

test.each([
  ["columns by row number", '{"town":{"0":"Ely","1":"Rye"},"size":{"0":4,"1":7}}'],
  ["columns as lists", '{"town":["Ely","Rye"],"size":[4,7]}'],
  ["lists under a header", '[["town","size"],["Ely",4],["Rye",7]]'],
  ["lists in an envelope", '{"range":"A1:B3","values":[["town","size"],["Ely",4],["Rye",7]]}'],
  ["pandas' split", '{"columns":["town","size"],"index":[0,1],"data":[["Ely",4],["Rye",7]]}'],
])("reads %s", async (_, text) => {
  expect(await read(text)).toMatchObject({
    names: ["town", "size"],
    rows: [
      ["Ely", "4"],
      ["Rye", "7"],
    ],
  });
});

test.each([
  ["records under their ids", '{"e":{"town":"Ely","size":4},"r":{"town":"Rye","size":7}}'],
  ["the same under one name", '{"towns":{"e":{"town":"Ely","size":4},"r":{"town":"Rye","size":7}}}'],
  ["columns by label", '{"town":{"e":"Ely","r":"Rye"},"size":{"e":4,"r":7}}'],
  ["split with labels", '{"columns":["town","size"],"index":["e","r"],"data":[["Ely",4],["Rye",7]]}'],
])("makes a column of the ids in %s", async (_, text) => {
  expect(await read(text)).toMatchObject({
    names: ["id", "town", "size"],
    rows: [
      ["e", "Ely", "4"],
      ["r", "Rye", "7"],
    ],
  });
});

test("keeps the first of some lists that is no header", async () => {
  expect(await read('[["Ely",4],["Rye",7]]')).toMatchObject({
    names: ["column_1", "column_2"],
    lines: [1, 1],
  });
});

test("reads numbers with an exponent as numbers", async () => {
  expect((await read('[{"a":1e3},{"a":-2E5},{"a":1.5e3}]')).types).toEqual(["decimal"]);
});

test("doubts the names that few records have", async () => {
  const records = ["ann", "bo", "cy"].map((name, id) => ({ id, votes: { [name]: 1 } }));
  expect((await read(JSON.stringify(records))).read.namesInDoubt).toEqual([
    "votes.ann",
    "votes.bo",
    "votes.cy",
  ]);
});

test("doubts nested keys that are written as people's names, though every record has them", async () => {
  const records = times(20, (day) => ({ day, "Shift Name": "late", hours: { "Ann Berg": 3, total: 3 } }));
  expect((await read(JSON.stringify(records))).read.namesInDoubt).toEqual(["hours.Ann Berg"]);
});

test("does not pass a document that reads as one wide row, and doubts its names", async () => {
  const scores = Object.fromEntries(times(40, (at) => [`user${at}`, at]));
  const { report, kinds } = await checkFile(JSON.stringify({ page: 1, scores }), { plan: only() });
  expect([kinds, report.source.read.namesInDoubt.length]).toEqual([["oneRow"], 41]);
});

test("reads any value as JSON.parse does, in a document or in lines that arrive in pieces", async () => {
  const values = fc.array(fc.tuple(fc.string({ unit: "binary" }), fc.array(fc.jsonValue({ maxDepth: 3 }))), {
    minLength: 2,
  });
  const property = fc.asyncProperty(
    values,
    fc.constantFrom("\n", "\r\n", "\r"),
    fc.integer({ min: 1, max: 40 }),
    async (pairs, end, size) => {
      const records = pairs.map(([text, list]) => ({ text, list }));
      const lines = records.map((record) => JSON.stringify(record) + end).join("");
      const plan = { read: { encoding: "utf-8", nulls: [] } };
      const rows = pairs.map(([text, list]) => [text, JSON.stringify(list)]);
      expect(await read(inChunks(Buffer.from(lines), [size]), plan)).toMatchObject({
        rows,
        lines: rows.map((_, at) => at + 1),
      });
      expect((await read(JSON.stringify({ records }, null, 2), plan)).rows).toEqual(rows);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("takes a key for the same however it is escaped, and keeps one that is repeated", async () => {
  expect(await read('[{"\\u00e9": "\\u00e9\\n"}, {"é": "a", "é": "b",}, /* none */ ]')).toMatchObject({
    names: ["é", "é_2"],
    rows: [
      ["é\n", null],
      ["a", "b"],
    ],
  });
});

test("reads JSON Lines that were joined with their byte order marks", async () => {
  const { rows, skipped } = await read('\uFEFF{"a":1}\n\u00A0\n\uFEFF{"a":2},\n{"a":3} {"a":4}\n{"a":5}');
  expect([rows.flat(), skipped.map(({ reason }) => reason)]).toEqual([
    ["1", "2", "5"],
    ["empty line", "not a JSON record"],
  ]);
});

test.each([
  ['{"a": 01}]', "comma expected"],
  ['{"a": 1.}]', "unexpected end of number"],
  ['{"a" 1}]', "colon expected"],
  ["{a: 1}]", "property name expected"],
  ['{"a": None}]', "value expected"],
  ['{"a": "\\x"}]', "invalid escape character"],
  ['{"a": "\t"}]', "invalid character"],
  ['{"a": "b', "unexpected end of string"],
  ['{"a": 1}', "close bracket expected"],
  ['{"a": 1}]]', "end of file expected"],
  ['/* {"a": 1}\n]', "unexpected end of comment"],
])("names the line and the fault of %j", async (rest, fault) => {
  await expect(read(`[{"a": 0},\r\n${rest}`)).rejects.toThrow(`broken on line 2: ${fault}`);
});

test("refuses thousands of records that each have a key of their own", async () => {
  const lines = times(8000, (at) => `{"key ${at}": 1}\n`).join("");
  await expect(read(lines)).rejects.toThrow("limit of 50,000,000 cells in a table that is over 99.5% empty");
});
