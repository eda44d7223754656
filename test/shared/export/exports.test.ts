import { read, utils } from "@e965/xlsx";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { Report } from "../../../shared/check/report.ts";
import { flaggedCellsCsv } from "../../../shared/export/cells.ts";
import { excelReport } from "../../../shared/export/excel/report.ts";
import { Workbook } from "../../../shared/export/excel/workbook.ts";
import { EXPORTERS, exporterFor } from "../../../shared/export/index.ts";
import { tableWriterFor } from "../../../shared/export/table.ts";
import { History } from "../../../shared/history/history.ts";
import { Transaction } from "../../../shared/history/transaction.ts";
import { checkFile, csv, only, read as readBack, times } from "../../support/check.ts";

async function exportOf(name, checked, choices = {}) {
  const blob = await exporterFor(name).write({ report: checked.report, cells: checked, ...choices });
  return new Uint8Array(await blob.arrayBuffer());
}
const textOf = (bytes) => new TextDecoder().decode(bytes);
const partsOf = (bytes) =>
  Object.fromEntries(Object.entries(unzipSync(bytes)).map(([path, part]) => [path, strFromU8(part)]));
const rowsOf = (bytes, sheet) => utils.sheet_to_json(read(bytes).Sheets[sheet], { header: 1, defval: null });

const everyRowFails = (column) =>
  only({ rules: [{ name: "Never", type: "expectedValues", columns: [column], values: ["-"] }] });

describe("a share-safe export", () => {
  // Every word holds "zq", and every number the digits 7391.
  const rowOf = (at, scale = 1) => [
    `zq-${1000 + at}`,
    ["zqNorthtown", "zqSouthtown", "zqEastville", "zqWestville"][at % 4],
    `zq${at % 4}`,
    (7_391_000.5 * scale + (at % 50)).toFixed(1),
  ];
  const header = "id,town,zone,amount";
  const rules = [
    { name: "Known town", type: "expectedValues", columns: ["town"], values: ["zqNorthtown", "zqSouthtown"] },
    { name: "Casts", type: "satisfiesExpression", expression: "town::INTEGER > 0" },
    { name: "Top", type: "metric", columns: ["amount"], aggregate: "max", comparison: "value", max: 1 },
  ];
  const plan = {
    rules,
    shapes: { columns: ["id"] },
    adaptive: { metrics: { min: true, mean: true, max: true } },
  };

  it("holds no value from the file, in any format", async () => {
    const history = new History(new Transaction());
    for (const day of [1, 2, 3, 4, 5])
      await checkFile(csv(header, ...times(300 + day, (at) => rowOf(at))), {
        plan,
        history,
        date: `2026-03-0${day}`,
      });
    const rows = times(300, (at) => rowOf(at));
    rows[5][1] = "zqSouthtonw";
    rows[6][2] = "zq0";
    rows[7][3] = "zqtwelve";
    rows[8] = rowOf(8, 1000);
    rows[9][0] = "zq_1009";
    const checked = await checkFile(csv(header, ...rows, rows[20], "zq-9,zqShort"), {
      plan,
      history,
      date: "2026-03-06",
    });
    const layers = new Set(checked.findings.map(({ layer }) => layer));
    expect([...layers].sort()).toEqual([
      "adaptive",
      "dupes",
      "outliers",
      "patterns",
      "rules",
      "shapes",
      "source",
      "values",
    ]);

    const MARKER = /zq|7,?391/i;
    for (const { extension } of EXPORTERS) {
      const contentOf = async (hidesValues) => {
        const bytes = await exportOf(`x.${extension}`, checked, { hidesValues });
        return extension === "xlsx" ? Object.values(partsOf(bytes)).join() : textOf(bytes);
      };
      expect(await contentOf(false), extension).toMatch(MARKER);
      // Ids are hashes, and coordinates in a chart are no values.
      const ids = new RegExp(`${checked.findings.map(({ id }) => id).join("|")}|\\.\\d{5,}`, "g");
      expect((await contentOf(true)).replace(ids, ""), extension).not.toMatch(MARKER);
    }
    expect(
      [...flaggedCellsCsv({ report: checked.report, cells: checked, hidesValues: true })].join(),
    ).not.toMatch(/zq[-A-Z_t]|7391/);

    const safe = Report.parse(JSON.parse(textOf(await exportOf("x.json", checked, { hidesValues: true }))));
    expect(safe.findings.map(({ rows }) => rows)).toEqual(checked.findings.map(({ rows }) => rows));
    expect(safe.findings.find(({ kind }) => kind === "shape")).toMatchObject({
      shape: "x_x",
      examples: { rows: [{ row: 10 }] },
    });
  });
});

describe("hostile values", () => {
  const values = [
    "=1+1",
    "@SUM(A1)",
    "+cmd|calc",
    " =2",
    "</script><img src=x onerror=alert(1)>",
    "]]>&",
    "_x0041_",
    "a\u0001b",
  ];
  const kept = ["007", "12345678901234567890", "-4.50"];
  const checking = () =>
    checkFile(csv(["=name"], ...[...values, ...kept].map((value) => [value])), {
      plan: { ...everyRowFails("=name"), read: { headerRow: 1 } },
    });

  it("stay text in the page and in JUnit XML", async () => {
    const checked = await checking();
    for (const name of ["x.html", "x.xml"])
      expect(textOf(await exportOf(name, checked))).not.toMatch(/<script|<\/script|<img|]]>/);
    expect(textOf(await exportOf("x.html", checked))).toContain("&#60;/script&#62;");
  });

  it("stay as they are in a workbook, which has no formula", async () => {
    const bytes = await exportOf("x.xlsx", await checking());
    expect(rowsOf(bytes, "Flagged rows").map((row) => row[4])).toEqual(["=name", ...values, ...kept]);
    expect(Object.values(partsOf(bytes)).join()).not.toContain("<f>");
  });

  it("are disarmed in a CSV for people", async () => {
    const { names, rows } = await readBack(await exportOf("x.csv", await checking()));
    expect(names[4]).toBe("'=name");
    expect(rows.map((row) => row[4])).toEqual([
      ...values.slice(0, 4).map((value) => `'${value}`),
      ...values.slice(4),
      ...kept,
    ]);
  });
});

describe("the workbook", () => {
  const file = csv("n,town", ...times(40, (at) => [at, at === 7 ? "Bostn" : "Boston"]));

  it("has each flagged row with its line, reason and suggestion, the bad cell coloured, under a frozen head with filters", async () => {
    const bytes = await exportOf("x.xlsx", await checkFile(file));
    expect(read(bytes).SheetNames).toEqual(["Summary", "Findings", "Flagged rows"]);
    expect(rowsOf(bytes, "Flagged rows")).toEqual([
      ["Row", "Line", "Problems", "Suggestions", "n", "town"],
      [8, 9, "1 value in “town” looks misspelt (#1)", "town: Boston", "7", "Bostn"],
    ]);
    const sheet = read(bytes, { cellStyles: true }).Sheets["Flagged rows"];
    expect([sheet.E2.s.fgColor?.rgb, sheet.F2.s.fgColor?.rgb, sheet["!autofilter"].ref]).toEqual([
      undefined,
      "F9E0DE",
      "A1:F2",
    ]);
    expect(partsOf(bytes)["xl/worksheets/sheet2.xml"]).toContain('state="frozen"');
  });

  it("goes on in further sheets past the row limit", async () => {
    const checked = await checkFile(file, { plan: everyRowFails("town") });
    const bytes = await (
      await excelReport({ report: checked.report, cells: checked }, new Workbook(26))
    ).arrayBuffer();
    const sheets = read(bytes).SheetNames.filter((name) => name.startsWith("Flagged"));
    expect(sheets).toEqual(["Flagged rows", "Flagged rows 2"]);
    expect(
      sheets.flatMap((name) =>
        rowsOf(bytes, name)
          .slice(1)
          .map(([row]) => row),
      ),
    ).toEqual(times(40, (at) => at + 1));
  });

  it("says what it left out", async () => {
    const checked = await checkFile(csv("id,note", [1, "x".repeat(40_000)]), { plan: everyRowFails("note") });
    expect(rowsOf(await exportOf("x.xlsx", checked), "Summary").join()).toContain("The end of 1 text");
    expect(rowsOf(await exportOf("x.xlsx", checked, { cells: undefined }), "Summary").join()).toContain(
      "file was not open",
    );
  });
});

it("exports only the picked findings, and says so", async () => {
  const rules = ["a", "b"].map((name) => ({ name, type: "positive", columns: [name] }));
  const checked = await checkFile(csv("a,b", [1, -1], [-1, 1]), { plan: only({ rules }) });
  const picked = [checked.finding("positive", "a").id];
  expect((await readBack(await exportOf("x.csv", checked, { picked }))).rows.map(([row]) => row)).toEqual([
    "2",
  ]);
  expect(textOf(await exportOf("x.html", checked, { picked }))).toContain(
    "This shows 1 of the run&#39;s 2 findings",
  );
});

it("shows a stray space beside its suggestion, and without values only the lines", async () => {
  const rows = Array.from({ length: 40 }, (_, at) => [at, null, at % 20 === 3 ? "Oslo " : "Oslo"]);
  const checked = await checkFile(csv("id,fax,town", ...rows), { plan: only({ values: true }) });
  const examples = textOf(await exportOf("x.html", checked)).match(/>Row<.*?<\/table>/s)[0];
  expect([...examples.matchAll(/>(\w+)<\/th>/g)].map(([, name]) => name).join()).toBe(
    "Row,Line,town,Suggestion,id",
  );
  expect(examples).toContain('Oslo<span class="stray">·</span>');
  expect(textOf(await exportOf("x.html", checked, { hidesValues: true }))).toContain("Lines 5 and 25.");
});

it("does not call a file clean when a layer could not run", async () => {
  const plan = only({ dupes: [{ columns: ["gone"] }] });
  const checked = await checkFile(csv("a", [1], [2]), { plan, services: { allowMissingColumns: true } });
  const page = textOf(await exportOf("x.html", checked));
  expect(page).toContain("Not everything could be checked");
  expect(page).not.toContain("No problems found");
});

it("has JUnit failures exactly when the run failed", async () => {
  const totalsOf = async (...rules) => {
    const checked = await checkFile(csv("a", [1], [-1]), { plan: only({ rules, values: true }) });
    return /<testsuite .*failures="(\d+)" errors="(\d+)" skipped="(\d+)"/
      .exec(textOf(await exportOf("x.xml", checked)))
      .slice(1)
      .map(Number);
  };
  const positive = { name: "Positive", type: "positive", columns: ["a"] };
  expect(await totalsOf({ ...positive, severity: "warn" })).toEqual([0, 0, 5]);
  expect(await totalsOf(positive, { ...positive, name: "Broken", columns: ["b"] })).toEqual([2, 1, 5]);
});

it("a rule with nothing to check is skipped in JUnit", async () => {
  const rules = [{ name: "Every day", type: "timeDistributionSize", columns: ["day"], min: 1 }];
  const { report } = await checkFile("id,day\n1,\n2,\n", { plan: only({ rules }) });
  expect(await (await exporterFor("report.xml").write({ report })).text()).toContain(
    'name="Every day"><skipped',
  );
});

it("rows that are saved as a workbook keep their currencies", async () => {
  const { table } = await checkFile("id,price\na,$5.00\nb,€5.00\n");
  const saved = new Uint8Array(await (await tableWriterFor("rows.xlsx")(table)).arrayBuffer());
  expect((await readBack(saved)).rows).toEqual([
    ["a", "$5.00"],
    ["b", "€5.00"],
  ]);
});
