import { describe, expect, test } from "vitest";
import { times } from "../../support/check.ts";
import { cycle, findingsOfLayer } from "../../support/columns.ts";
import { people } from "../../support/people.ts";

const { inColumn, inTable } = findingsOfLayer("values");
const NAMES = people(60).map(({ first, last }) => `${first} ${last}`);
const damaged = (words: string, more: object) => [
  { kind: "damaged", standing: "fault", headline: expect.stringContaining(words), ...more },
];

describe("markup", () => {
  test("flags entities and tags, and decodes the entities", async () => {
    expect(
      await inColumn([...NAMES, "Salt &amp; Pepper", "Ren&#233; Roy", "<em>Ada</em> Byron"]),
    ).toMatchObject([
      { kind: "garbled", flagged: [61, 62, 63], suggestions: ["Salt & Pepper", "René Roy", undefined] },
    ]);
  });

  test("leaves ampersands, and a column that holds HTML throughout", async () => {
    expect(await inColumn([...NAMES, "Salt & Pepper", "R&D; Sales"])).toEqual([]);
    expect(await inColumn(NAMES.map((name) => `<b>${name}</b>`))).toEqual([]);
  });

  test("flags an entity that it cannot decode, and suggests nothing", async () => {
    expect(await inColumn([...NAMES, "Ren&eacute; Roy"])).toMatchObject([
      { kind: "garbled", flagged: [61], suggestions: [undefined] },
    ]);
  });
});

describe("control characters", () => {
  test("are flagged, and mended where Windows-1252 has a sign for them", async () => {
    expect(await inColumn([...NAMES, "Ada O\u0092Neil", "Bo\u0007 Lind"])).toMatchObject([
      { kind: "garbled", flagged: [61, 62], suggestions: ["Ada O’Neil", undefined] },
    ]);
  });

  test("do not include a line break within a cell", async () => {
    const kinds = (await inColumn([...NAMES, "Ada\nByron"])).map(({ kind }) => kind);
    expect(kinds).not.toContain("garbled");
  });
});

describe("errors of formulas", () => {
  test("are named, also when they fill the column", async () => {
    expect(await inColumn([...times(40, (at) => 100 + at), "#REF!", "#DIV/0!"])).toMatchObject(
      damaged("formula", { flagged: [41, 42] }),
    );
    expect(await inColumn(cycle(30, "#NAME?"))).toMatchObject(damaged("formula", { rows: 30 }));
  });

  test("are not hashtags", async () => {
    expect(await inColumn(cycle(30, "#SALE", "#NEW", "#wow!"))).toEqual([]);
  });
});

describe("exponents", () => {
  test("are long numbers that have lost their digits", async () => {
    expect(await inColumn([...times(40, (at) => 1_804_000_000_123 + 977 * at), "1.80E+12"])).toMatchObject(
      damaged("last digits", { flagged: [41], suggestions: [undefined] }),
    );
  });

  test("are no damage in a column of scientific measurements", async () => {
    expect(await inColumn(times(40, (at) => `${(1 + at / 10).toFixed(2)}E+05`))).toEqual([]);
  });

  test("are no damage where such measurements are large", async () => {
    expect(
      await inColumn(
        times(40, (at) => `${(1 + at / 10).toFixed(2)}E+${10 + (at % 14)}`),
        "mass_kg",
      ),
    ).toEqual([]);
  });
});

describe("accidental dates", () => {
  test("are flagged among ranges", async () => {
    expect(await inColumn([...cycle(40, "20-29", "30-39", "40-49"), "Oct-19"])).toMatchObject(
      damaged("into a date", { flagged: [41] }),
    );
  });

  test("are not a column of months", async () => {
    expect(await inColumn(cycle(40, "Jan-24", "Feb-24", "Mar-24", "Apr-24"))).toEqual([]);
  });
});

describe("a dragged value", () => {
  test("counts up from the usual one, which is suggested", async () => {
    expect(await inColumn([...cycle(40, "WGS84"), ...times(6, (at) => `WGS${85 + at}`)])).toMatchObject(
      damaged("dragged", { flagged: times(6, (at) => 41 + at), suggestions: cycle(6, "WGS84") }),
    );
  });

  test("is not a run of codes that are each in use", async () => {
    expect(await inColumn([...cycle(40, "BAY10"), ...times(18, (at) => `BAY${11 + (at % 6)}`)])).toEqual([]);
  });
});

test("hashes in place of digits are damage however often they come, and a word among words", async () => {
  expect(await inColumn([...times(200, (at) => `${100 + at}.50`), ...times(12, () => "####")])).toMatchObject(
    damaged("hashes", { rows: 12 }),
  );
  expect((await inColumn([...NAMES, "### Unknown"])).filter(({ kind }) => kind === "damaged")).toEqual([]);
});

describe("lost zeros", () => {
  const cells = [...times(40, (at) => 10_001 + 731 * at), 2134, 6511];

  test("are put back in postcodes", async () => {
    expect(await inColumn(cells, "zip")).toMatchObject(
      damaged("leading zeros", { suggestions: ["02134", "06511"], grades: ["likely", "likely"] }),
    );
  });

  test("are not missing from the shorter postcodes of another country", async () => {
    const rows = (last) =>
      cells.map((cell, at) => [cell, at < 40 ? "Deutschland" : at === 40 ? "Schweiz" : last]);
    expect(await inTable("plz,land", rows("Österreich"))).toEqual([]);
    expect(await inTable("plz,land", rows("Deutschland"))).toMatchObject([{ flagged: [42] }]);
  });

  test("are put back in ids that are otherwise padded to one width", async () => {
    const padded = (width) => times(30, (at) => String(1200 + at).padStart(width(at), "0"));
    expect(await inColumn([...padded(() => 6), ...times(12, (at) => 1300 + at)], "staff")).toMatchObject(
      damaged("leading zeros", { suggestions: times(12, (at) => `00${1300 + at}`) }),
    );
    const found = await inColumn([...padded((at) => 5 + (at % 2)), ...times(12, (at) => 1300 + at)], "staff");
    expect(found.filter(({ kind }) => kind === "damaged")).toEqual([]);
  });

  test("are missing from the ids of every country", async () => {
    const rows = times(90, (at) => [
      String(1200 + at).padStart(at < 60 ? 6 : 4, "0"),
      at % 3 === 2 ? "France" : "Germany",
    ]);
    expect(await inTable("staff,country", rows)).toMatchObject(damaged("leading zeros", { rows: 30 }));
  });

  test("are not sought in amounts", async () => {
    expect(await inColumn(cells, "salary")).toEqual([]);
  });
});

describe("swapped days and months", () => {
  const typed = times(16, (at) => `${13 + at}/03/2025`);

  test("show where only the dates that read both ways were converted", async () => {
    expect(await inColumn([...typed, ...times(6, (at) => `2025-0${4 + at}-03`)])).toMatchObject(
      damaged("swapped", { suggestions: times(6, (at) => `2025-03-0${4 + at}`) }),
    );
  });

  test("are not two formats that both have days past the twelfth", async () => {
    const found = await inColumn([...typed, ...times(6, (at) => `2025-04-${10 + at}`)]);
    expect(found.map(({ kind }) => kind)).toEqual(["format"]);
  });
});

describe("serial numbers among dates", () => {
  const dates = times(20, (at) => `2025-05-${10 + at}`);

  test.each([2, 20, 60])("are damage where %i stand beside 20 dates", async (rows) => {
    expect(await inColumn([...dates, ...times(rows, (at) => 45_787 + (at % 20))])).toMatchObject(
      damaged("serial numbers", { suggestions: times(rows, (at) => dates[at % 20]) }),
    );
  });

  test("are not numbers that would be days of another time", async () => {
    const [{ kind }] = await inColumn([...dates, ...dates, 12_345]);
    expect(kind).toBe("invalid");
  });
});

describe("cut texts", () => {
  const long = people(12, 2).map(
    ({ first, last }, at) => `${first.slice(0, 3 + (at % 4))} ${last.slice(0, 4 + (at % 3))} Manufacturing`,
  );
  const short = people(60).map(({ first, last }) => `${first} ${last.slice(0, 6)}`);

  test("pile up at a round width", async () => {
    expect(await inColumn([...short, ...long.map((text) => text.slice(0, 20))])).toMatchObject(
      damaged("cut off at 20 characters", { rows: 12 }),
    );
  });

  test("are not texts that merely are long", async () => {
    expect(await inColumn([...short, ...long])).toEqual([]);
  });
});

test("a dragged value is found where its number is too long for a double", async () => {
  const cells = times(100, (at) => `A${9007199254740991n + BigInt(Math.max(0, at - 89))}`);
  expect(await inColumn(cells)).toMatchObject(damaged("dragged", {}));
});
