import { describe, expect, test } from "vitest";
import { checkFile, csv, only, times } from "../../support/check.ts";
import { cycle, findingsOfLayer, scattered } from "../../support/columns.ts";
import { day } from "../../support/deliveries.ts";
import { people } from "../../support/people.ts";

const { inColumn, inTable } = findingsOfLayer("values");

describe("capitals", () => {
  const towns = cycle(60, "Boston", "Zürich", "Denver");

  test("are housekeeping, with a safe suggestion", async () => {
    expect(await inColumn([...towns, "BOSTON"])).toMatchObject([
      { kind: "variant", standing: "housekeeping", suggestions: ["Boston"], grades: ["safe"] },
    ]);
  });

  test("never suggest dropping an accent", async () => {
    expect(await inColumn([...towns, "Dénver"])).toMatchObject([{ flagged: [61], suggestions: [undefined] }]);
  });

  test("never suggest writing an abbreviation as a word", async () => {
    const districts = [...cycle(60, "Chicago Sd 299", "Boston", "Denver"), "Chicago SD 299"];
    expect(await inColumn(districts)).toMatchObject([{ flagged: [61], suggestions: [undefined] }]);
  });

  test.each([
    ["mW", "MW"],
    ["ab12Cd", "Ab12cD"],
  ])("never suggest that %s is %s", async (odd, usual) => {
    const found = await inColumn([...cycle(60, usual, "GWh", "bar"), odd]);
    expect(found).toMatchObject([{ flagged: [61], suggestions: [undefined] }]);
  });

  test.each([
    ["MacDonald", "Macdonald"],
    ["Brca1", "BRCA1"],
    ["/srv/Data", "/srv/data"],
  ])("leave %s beside %s to the user", async (odd, usual) => {
    const table = csv(
      "row,value",
      ...[...cycle(60, usual, "first", "other"), odd].map((cell, at) => [at, cell]),
    );
    const { report } = await checkFile(table, { plan: only({ values: true }) });
    expect(report.findings.flatMap(({ examples }) => examples.rows)).toMatchObject([{ grade: "likely" }]);
  });

  test("only note a person's name that has its accent elsewhere", async () => {
    const others = people(300).map(({ first, last }) => `${first} ${last}`);
    const found = await inColumn([...others, ...cycle(12, "Rubén Dias"), "Rúben Dias"]);
    expect(found.filter(({ flagged }) => flagged.includes(313))).toMatchObject([
      { standing: "note", suggestions: [undefined] },
    ]);
  });

  test("tell two things apart where each has its own code", async () => {
    const rows = [...cycle(60, ["Mint", "P1"], ["Sage", "P2"], ["Dill", "P3"]), ...cycle(3, ["MINT", "P4"])];
    expect(await inTable("name,code", rows)).toEqual([]);
  });
});

describe("aliases", () => {
  test.each([
    ["initials", ["San Francisco", "Oakland", "Berkeley"], { "S.F.": "San Francisco" }],
    ["short forms", ["Each", "Case", "Pallet"], { EA: "Each", CS: "Case" }],
    ["another word order", ["Dark Blue", "Red", "Green"], { "Blue Dark": "Dark Blue" }],
    ["a country's code", ["China", "France", "Brazil"], { CN: "China" }],
    [
      "a name cut short",
      ["Department of Transport", "Treasury"],
      { "Department of Trans": "Department of Transport" },
    ],
  ])("are found by %s", async (_, usual, meant) => {
    const second = Object.keys(meant);
    expect(await inColumn([...cycle(60, ...usual), ...second, ...second])).toMatchObject([
      {
        kind: "variant",
        standing: "fault",
        values: [...second, ...second],
        suggestions: [...Object.values(meant), ...Object.values(meant)],
      },
    ]);
  });

  test.each([
    ["routes", ["Oslo - Lima", "Lima - Oslo", "Oslo - Perth"]],
    ["phrases that deny another word", ["Non-Cash (Listed)", "Cash (Non-Listed)", "Loan"]],
    ["codes in another order", ["BEN-RUT", "RUT-BEN", "ADD-ESS"]],
    ["two letters that nothing confirms", ["Public Relations", "Finance", "Legal", "PR"]],
    ["a longer name", ["Department of Trade", "Department of Trade and Industry", "Treasury"]],
  ])("are not %s", async (_, cells) => {
    expect(await inColumn(cycle(60, ...cells))).toEqual([]);
  });

  test("are not initials that match by chance in a long list", async () => {
    const letter = (at) => "BCDFGHKLMNPRSTV"[at % 15];
    const lettersOf = (at) => [letter(at), letter(Math.floor(at / 15)), letter(7 * at + 1)];
    const parties = times(120, (at) =>
      lettersOf(at)
        .map((first, word) => first + ["armers", "iberty", "eague"][word])
        .join(" "),
    );
    const short = [lettersOf(0).join(""), ...times(30, (at) => `A${letter(at)}${letter(at >> 1)}`)];
    const found = await inColumn(cycle(900, ...parties, ...short));
    expect(found.filter(({ headline }) => headline.includes("second name"))).toEqual([]);
  });
});

describe("signs", () => {
  const amounts = (sign: string, count: number) => times(count, (at) => `${sign}${100 + scattered(at)}`);

  test("flag a percentage among fractions, and a rare currency", async () => {
    const fault = { kind: "format", standing: "fault", flagged: [41], suggestions: [undefined] };
    expect(await inColumn([...times(40, (at) => (0.11 + at / 100).toFixed(2)), "1200%"])).toMatchObject([
      fault,
    ]);
    expect(await inColumn([...amounts("$", 40), "€150"])).toMatchObject([fault]);
  });

  test("only note two currencies that are both in use", async () => {
    expect(await inColumn([...amounts("$", 30), ...amounts("€", 20)])).toMatchObject([{ standing: "note" }]);
  });
});

describe("a second form", () => {
  const codes = times(200, (at) => `AB-${2000 + 7 * at}`);
  const faultsIn = async (cells: string[]) => (await inColumn(cells)).filter(({ points }) => points > 0);

  test("is a fault where it is one slip from a firm format", async () => {
    expect(await faultsIn([...codes, "AB-201"])).toMatchObject([{ kind: "format", flagged: [201] }]);
  });

  test.each([
    ["many rows share it", times(12, (at) => `AB-${201 + at}`)],
    ["a counter has gained a digit", ["AB-10000", "AB-10001"]],
    ["a letter takes a digit's place", ["AB-201A"]],
  ])("costs nothing where %s", async (_, others) => {
    expect(await faultsIn([...codes, ...others])).toEqual([]);
  });
});

describe("among numbers", () => {
  const amounts = times(200, (at) => (10 + scattered(at) / 4).toFixed(2));

  test.each(["twelve", "1.2.3"])("%s is a fault", async (cell) => {
    expect(await inColumn([...amounts, cell])).toMatchObject([{ kind: "invalid", standing: "fault" }]);
  });

  test.each([[["<0.5"]], [["65+"]], [["10-12"]], [cycle(8, "trace")]])(
    "%j may be meant, and is a note",
    async (cells) => {
      expect(await inColumn([...amounts, ...cells])).toMatchObject([
        { kind: "invalid", standing: "note", points: 0, values: cells },
      ]);
    },
  );
});

describe("a fact that two columns show", () => {
  const failingIn = (first: number, second: number) =>
    inTable(
      "net,tax",
      times(60, (at) => [at === first ? "#REF!" : 100 + at, at === second ? "#REF!" : 20 + scattered(at)]),
    );

  test("costs once in the same rows", async () => {
    expect(await failingIn(4, 4)).toMatchObject([{ standing: "fault" }, { standing: "note", points: 0 }]);
  });

  test("is two facts in different rows", async () => {
    expect(await failingIn(4, 9)).toMatchObject([{ standing: "fault" }, { standing: "fault" }]);
  });
});

describe("among dates", () => {
  const days = times(200, (at) => day(at));

  test.each([[["7-8 October 2026"]], [["1 May 2026 to 3 June 2026"]], [cycle(3, "ongoing")]])(
    "%j may be meant, and is a note",
    async (cells) => {
      expect(await inColumn([...days, ...cells])).toMatchObject([{ kind: "invalid", standing: "note" }]);
    },
  );

  test.each(["soon", "2026-02-30", "31 June 2026"])("%s is a fault", async (cell) => {
    expect(await inColumn([...days, cell])).toMatchObject([{ kind: "invalid", standing: "fault" }]);
  });

  test("a day of two digits is no other format where a short year has a zero", async () => {
    const opened = [...times(200, (at) => `${1 + (at % 9)}/1/0${at % 10}`), "8/25/08"];
    expect(await inColumn(opened)).toEqual([]);
  });
});

test("two capitals that are no state are not taken for a slip of one", async () => {
  const states = [
    ...cycle(200, ..."AZ TX CA NY FL WA OH GA MI NJ NV OR UT VT WI WY NH NM ND RI OK KS".split(" ")),
    "ZZ",
  ];
  expect(await inColumn(states, "state")).toMatchObject([{ flagged: [201], suggestions: [undefined] }]);
});
