import { describe, expect, test } from "vitest";
import { checkFile, csv, only, times } from "../../support/check.ts";
import { cycle, findingsOfLayer, scattered, withCells } from "../../support/columns.ts";
import { day } from "../../support/deliveries.ts";
import { people } from "../../support/people.ts";

// Each test has a table that looks wrong and explains itself, and mostly its twin that does not.

const faultsOfLayer = (layer) => async (header, rows) =>
  (await findingsOfLayer(layer).inTable(header, rows)).filter(({ standing }) => standing === "fault");
const numbered = (cells) => cells.map((cell, at) => [at + 1, cell]);

describe("values", () => {
  const faultsIn = faultsOfLayer("values");

  test("99 is a code where it has a name of its own", async () => {
    const rows = (name) => [
      ...cycle(90, [1, "Tender"], [2, "Auction"], [3, "Direct"]),
      ...cycle(6, [99, name]),
    ];
    expect(await faultsIn("method,method_name", rows("Framework"))).toEqual([]);
    expect(await faultsIn("method,method_name", rows(null))).toMatchObject([{ kind: "placeholder" }]);
  });

  test("a word that other values have too is no typo", async () => {
    const typed = [...cycle(200, "Director of Finance", "Clerk"), "Directer of Finance"];
    expect(await faultsIn("row,title", numbered(typed))).toMatchObject([{ flagged: [201] }]);
    expect(await faultsIn("row,title", numbered([...typed, ...cycle(9, "Directer General")]))).toEqual([]);
  });

  test("a name that ends the other way round is another name", async () => {
    const names = [...people(900).map(({ first }) => first), ...cycle(30, "Cristina")];
    const flaggedAmong = async (name) =>
      (await faultsIn("row,name", numbered([...names, name]))).flatMap(({ values }) => values);
    expect(await flaggedAmong("Cristian")).not.toContain("Cristian");
    expect(await flaggedAmong("Critsina")).toContain("Critsina");
  });

  test("a column of sources may cite books beside web addresses", async () => {
    const links = times(200, (at) => `https://example.org/news/${at}`);
    const books = (count) => times(count, (at) => `A History of Tides, page ${at + 1}`);
    expect(await faultsIn("row,source", numbered([...links, ...books(6)]))).toEqual([]);
    expect(await faultsIn("row,source", numbered([...links, ...books(1)]))).toMatchObject([
      { flagged: [201] },
    ]);
  });

  test("a short postcode that begins like its neighbours has not lost a zero", async () => {
    const codes = times(200, (at) => 98_000 + 3 * at);
    expect(await faultsIn("row,zip", numbered([...codes, 9855, 9838]))).toMatchObject([
      { kind: "invalid", suggestions: [undefined, undefined] },
    ]);
  });

  test("a second scheme among codes of one form is no bad number", async () => {
    const others = cycle(9, "34*");
    expect(await faultsIn("row,unit", numbered([...cycle(600, 30, 40, 37, 60), ...others]))).toEqual([]);
    expect(
      await faultsIn("row,weight", numbered([...times(600, (at) => scattered(at) ** 2 + 0.5), ...others])),
    ).toHaveLength(1);
  });

  test("true dates among a spreadsheet's serial numbers are not the fault", async () => {
    const cells = numbered([...times(200, (at) => 45_000.5 + at), "2023-08-18 02:45:00"]);
    expect(await faultsIn("row,end_date", cells)).toMatchObject([{ kind: "serialDates" }]);
  });

  test("a date that only lacks its zero is a note", async () => {
    const padded = times(200, (at) => day(at).split("-").reverse().join("/"));
    expect(await faultsIn("row,paid", numbered([...padded, "31/3/2026"]))).toEqual([]);
    expect(await faultsIn("row,paid", numbered([...padded, "31 March 2026"]))).toMatchObject([
      { kind: "format" },
    ]);
  });

  test("text that ends in dots was shortened on purpose", async () => {
    const words = people(100).map(({ last }, at) => last.slice(0, 2 + (scattered(at) % 7)));
    const long = (at) => times(14, (next) => words[(at + next) % 100]).join(" ");
    const texts = (end) =>
      words.map((word, at) => (at % 5 ? `${word} ${words[99 - at]}` : long(at).slice(0, 37) + end));
    expect(await faultsIn("row,purpose", numbered(texts("...")))).toEqual([]);
    expect(await faultsIn("row,purpose", numbered(texts("ing")))).toMatchObject([{ kind: "damaged" }]);
  });

  test.each([[["10 (Always)"]], [["0 - Not at all"]], [cycle(8, "under 3 months")]])(
    "%j is an answer among numbers",
    async (answers) => {
      const ratings = times(200, (at) => 1 + (scattered(at) % 9));
      expect(await faultsIn("row,rating", numbered([...ratings, ...answers]))).toEqual([]);
      expect(await faultsIn("row,rating", numbered([...ratings, "3 apples"]))).toHaveLength(1);
    },
  );

  test("a British phone number may have ten digits", async () => {
    const phones = times(200, (at) => `0161 49${10_000 + 37 * at}`);
    expect(await faultsIn("row,phone", numbered([...phones, "01606 12345"]))).toEqual([]);
  });

  test("towns of a long list may have the same words in another order", async () => {
    const towns = cycle(600, ...people(60).map(({ last }) => last), "Ponte Nova", "Ponte Nova", "Nova Ponte");
    expect(await faultsIn("row,town", numbered(towns))).toEqual([]);
  });

  test("a scale of quantities has open ends", async () => {
    const ages = [...cycle(300, "20 years", "30 years", "40 years"), "80+ years", "80+ years"];
    expect(await faultsIn("row,age", numbered(ages))).toEqual([]);
  });

  test("a phone number may end in a word", async () => {
    const phones = times(200, (at) => `(206) 789-${1000 + 37 * at}`);
    expect(await faultsIn("row,phone", numbered([...phones, "(206) 789-ARTS"]))).toEqual([]);
    expect(await faultsIn("row,phone", numbered([...phones, "(206) 789-123"]))).toHaveLength(1);
  });

  test("a British postcode with an O for its zero is wrong, and a word in many rows is meant", async () => {
    const postcodes = times(200, (at) => `BL${1 + (at % 19)} ${at % 10}B${"ADEHJ"[at % 5]}`);
    const cells = numbered([...postcodes, "BL9 OBH", ...cycle(6, "REDACTED")]);
    expect(await faultsIn("row,postcode", cells)).toMatchObject([{ values: ["BL9 OBH"] }]);
  });

  test("an invisible entity is taken out, among yes and no too", async () => {
    const cells = numbered([...cycle(40, "Yes", "No"), "Yes&#65279;"]);
    expect(await faultsIn("row,answer", cells)).toMatchObject([{ suggestions: ["Yes"] }]);
  });

  test("a town's name that its row has twice is no typo", async () => {
    const offices = (county) => [
      ...people(200).map(({ last }, at) =>
        at % 10 ? [`${last} County Office`, last] : [`Greenville County ${last}`, "Greenville"],
      ),
      ["Greensville County Jail", county],
    ];
    const flaggedWith = async (county) =>
      (await faultsIn("agency,county", offices(county))).flatMap(({ values }) => values);
    expect(await flaggedWith("GREENSVILLE")).not.toContain("Greensville County Jail");
    expect(await flaggedWith("Lake")).toContain("Greensville County Jail");
  });

  test("a repair that would leave the text garbled is not suggested", async () => {
    expect(await faultsIn("row,town", numbered(["Lyon", "ProvenchÃƒÆ’Ã¢â‚¬Â¹res"]))).toMatchObject([
      { kind: "garbled", suggestions: [undefined] },
    ]);
  });

  test("a percentage among pounds is not mended into pounds", async () => {
    const cells = numbered([...times(40, (at) => `£${30 + at}`), "50%"]);
    expect(await faultsIn("row,discount", cells)).toMatchObject([
      { flagged: [41], suggestions: [undefined] },
    ]);
  });

  test("a word is misspelt in a phrase that bodies share, but not in a person's name", async () => {
    const names = people(200).map(({ last }) => last);
    const bodies = names.map((name, at) => (at % 5 ? `${name} Office` : `Department of ${name}`));
    expect(await faultsIn("row,body", numbered([...bodies, "Depatment of Tides"]))).toMatchObject([
      { flagged: [201], suggestions: ["Department of Tides"] },
    ]);
    const persons = [
      ...people(600).map(({ first, last }) => `${first} ${last}`),
      ...times(12, (at) => `${names[at]} Matthew Lee`),
    ];
    expect(await faultsIn("row,person", numbered([...persons, "Ann Mathew Lee"]))).toEqual([]);
  });

  test("a name may be written with an h and without", async () => {
    const bodies = people(200).map(({ last }, at) =>
      at % 5 ? `${last} Office` : `Santhosh Traders ${last}`,
    );
    const faultsWith = (word) => faultsIn("row,body", numbered([...bodies, `${word} Traders Tides`]));
    expect(await faultsWith("Santohsh")).toEqual([]);
    expect(await faultsWith("Sannthosh")).toMatchObject([{ flagged: [201] }]);
  });

  test("a name that is split by a space may be another name", async () => {
    const names = [...people(200).map(({ last }) => last), ...times(30, () => "Dubois")];
    const { inColumn } = findingsOfLayer("values");
    expect(await inColumn([...names, "Du Bois"])).toMatchObject([{ standing: "note", flagged: [231] }]);
    expect(await inColumn([...names, "DUBOIS"])).toMatchObject([{ standing: "housekeeping" }]);
  });

  test.each([
    ["voo atÃ© Brasília", "voo até Brasília"],
    ["Caf√© du Nord", "Café du Nord"],
    ["Lynn‚Äôs", "Lynn’s"],
    ["KingÃƒÂ¢Ã¢â€šÂ¬Ã¢â€žÂ¢s Lynn", "King’s Lynn"],
    ["the cityÂ\u0092s police", "the city’s police"],
    ["paid å£40", undefined],
    ["n¿o consta", undefined],
    ["the cityÕs police", undefined],
  ])("%s is garbled, and a square root is not", async (text, meant) => {
    expect(await faultsIn("row,text", numbered(["plain", "2 √π", text]))).toMatchObject([
      { kind: "garbled", flagged: [3], suggestions: [meant] },
    ]);
  });
});

test("a long number in a column of document numbers is no absurd amount", async () => {
  const numbers = numbered([...times(300, (at) => Math.ceil(1.06 ** scattered(at))), 1_910_003_230]);
  expect(await faultsOfLayer("outliers")("row,contract_no", numbers)).toEqual([]);
  expect(await faultsOfLayer("outliers")("row,pallets", numbers)).toMatchObject([{ flagged: [301] }]);
});

test("a count among years is absurd, unless the years run back through the centuries", async () => {
  const faultsAmong = (years) =>
    faultsOfLayer("outliers")("row,year", numbered([...times(200, (at) => 1990 + (at % 29)), ...years]));
  expect(await faultsAmong([3, 201])).toMatchObject([{ flagged: [201, 202] }]);
  expect(await faultsAmong([800, 1350, 1600])).toEqual([]);
});

test("a contract may end long after the others", async () => {
  const days = numbered([...times(300, (at) => day(-100 - 3 * at)), "2037-11-06"]);
  expect(await faultsOfLayer("outliers")("row,end_date", days)).toEqual([]);
  expect(await faultsOfLayer("outliers")("row,signed", days)).toMatchObject([{ flagged: [301] }]);
});

test("a row that is 0 in another amount too is a small one", async () => {
  const budgets = times(400, (at) => [20_000.5 + 31 * scattered(at), 90_000.5 + 77 * scattered(at, 11)]);
  const faultsIn = (...cells) => faultsOfLayer("outliers")("office,staff", withCells(budgets, ...cells));
  const thrice = (column) => [5, 6, 7].map((row) => [row, column, 0]);
  expect(await faultsIn(...thrice(0), ...thrice(1))).toEqual([]);
  expect(await faultsIn(...thrice(0))).toMatchObject([{ flagged: [5, 6, 7] }]);
});

test("a far longitude has lost its sign only if it would then lie near another", async () => {
  const longitudes = [...times(200, (at) => -70.5 - scattered(at) / 2), -157.8];
  const faultsWith = (value) => faultsOfLayer("outliers")("row,longitude", numbered([...longitudes, value]));
  expect(await faultsWith(145.7)).toEqual([]);
  expect(await faultsWith(95.7)).toMatchObject([{ flagged: [202] }]);
});

test("far rows without the names that records have may be totals", async () => {
  const rows = (name) => [
    ...people(300).map(({ first, last }, at) => [`${first} ${last}`, 50.5 + scattered(at)]),
    ...[90_000.5, 410_000.5].map((amount) => [name, amount]),
  ];
  expect(await faultsOfLayer("outliers")("name,amount", rows(null))).toEqual([]);
  expect(await faultsOfLayer("outliers")("name,amount", rows("Ann Lee"))).toHaveLength(1);
});

test("a row that is large for its product in two amounts is a large order", async () => {
  const orders = times(240, (at) => {
    const quantity = [10, 1000, 100_000][at % 3] * (1 + scattered(at) / 400);
    return [["ink", "pen", "pin"][at % 3], quantity.toFixed(1), (1.5 * quantity).toFixed(2)];
  });
  const faultsIn = (...cells) =>
    faultsOfLayer("outliers")("product,quantity,total", withCells(orders, ...cells));
  expect(await faultsIn([1, 1, 1100.5], [1, 2, 1650.75])).toEqual([]);
  expect(await faultsIn([1, 2, 1650.75])).toMatchObject([{ flagged: [1] }]);
});

describe("patterns", () => {
  const faultsIn = faultsOfLayer("patterns");

  test("a sum holds where another column makes up the difference", async () => {
    const rows = (held) =>
      times(200, (at) => {
        const [spent, left] = [100 + 7 * scattered(at), 50 + 3 * scattered(at, 11)];
        const rest = at === 31 || at === 77 ? 500 + at : 0;
        return [spent + left + rest, spent, left, held ? rest : scattered(at, 29)];
      });
    expect(await faultsIn("budget,spent,left,held", rows(true))).toEqual([]);
    expect(await faultsIn("budget,spent,left,held", rows(false))).toMatchObject([{ flagged: [32, 78] }]);
  });

  test("a column of mostly zeros is no term of a sum that fails wherever it has a value", async () => {
    const rows = times(200, (at) => {
      const [spent, left] = [100 + 7 * scattered(at), 50 + 3 * scattered(at, 11)];
      return [spent + left, spent, left, at % 50 === 7 ? 300 + at : 0];
    });
    const found = await faultsIn("budget,spent,left,grant", withCells(rows, [20, 0, 9], [40, 0, 9000]));
    expect(found).toMatchObject([{ columns: ["budget"], flagged: [20, 40] }]);
  });

  test("a code does not fix a category that many codes share", async () => {
    const staff = times(600, (at) => [
      `J${100 + (at % 30)}`,
      ["Academic", "Service", "Faculty"][(at % 30) % 3],
    ]);
    expect(await faultsIn("job_code,category", withCells(staff, [1, 1, "Service"]))).toEqual([]);
  });

  test("a record may be changed before a date that it holds", async () => {
    const rows = withCells(
      times(200, (at) => [day(at), day(at + 3), day(at + 5 + (at % 4))]),
      [50, 2, day(50)],
    );
    expect(await faultsIn("published,opens,updated", rows)).toEqual([]);
    expect(await faultsIn("published,opens,closes", rows)).toMatchObject([{ flagged: [50] }]);
  });

  test("weekdays that are often wrong are still wrong", async () => {
    const names = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");
    const rows = times(210, (at) => [day(at - 210), names[(at + Number(at % 37 === 5)) % 7]]);
    expect(await faultsIn("date,weekday", rows)).toMatchObject([{ flagged: [6, 43, 80, 117, 154, 191] }]);
  });
});

describe("duplicates", () => {
  const sites = people(200).map(({ first, last, street, city, born }) => [
    `${first} ${last}`,
    street,
    city,
    born,
  ]);
  const dupesIn = async (header, rows) =>
    (await checkFile(csv(header, ...rows), { plan: only({ dupes: true }) })).findings;

  test("a row for each sort of one thing is a note", async () => {
    const coded = sites.map((site, at) => [`S${1000 + 13 * at}`, ...site]);
    const rows = (sort) => [
      ...coded.map((site, at) => [...site, at % 9 === 8 ? "Evening" : "Primary"]),
      ...coded
        .slice(0, 4)
        .map(([code, name, street, ...rest]) => [code, name, street.replace("Road", "Rd"), ...rest, sort]),
    ];
    const header = "code,name,street,city,born,branch";
    expect(await dupesIn(header, rows("Evening"))).toMatchObject([{ kind: "fuzzy", standing: "note" }]);
    expect(await dupesIn(header, rows("Primary"))).toMatchObject([{ kind: "fuzzy", standing: undefined }]);
  });

  test("other initials make another trust", async () => {
    const trusts = (initials) =>
      [
        ...sites,
        ["GMG Family Trust", ...sites[0].slice(1)],
        [`${initials} Trust`, ...sites[0].slice(1)],
      ].slice(1);
    expect(await dupesIn("name,street,city,born", trusts("SMG Family"))).toEqual([]);
    expect(await dupesIn("name,street,city,born", trusts("GMG Famly"))).toMatchObject([{ kind: "fuzzy" }]);
  });

  test("many numbers that recur are cases with several rows, unless they are the only ids", async () => {
    const payments = times(3000, (at) => [`BC${100_000 + 7 * (at < 30 ? at + 30 : at)}`, at + 0.5]);
    expect(await dupesIn("case_no,amount", payments)).toMatchObject([{ kind: "key", standing: "note" }]);
    expect(await dupesIn("payment_id,amount", payments)).toMatchObject([
      { kind: "key", standing: undefined },
    ]);
  });

  test("permits for one address on one day are not matched", async () => {
    const rows = people(200).map(({ street, city, born }, at) => [
      street,
      city,
      born,
      at % 2 ? "Build" : "Demolish",
    ]);
    const { report } = await checkFile(csv("address,city,filed,kind", ...rows), {
      plan: only({ dupes: true }),
    });
    expect(report.layers.find(({ layer }) => layer === "dupes").message).not.toContain("near matches");
  });

  test("a link is no name, so events that cite one are not matched", async () => {
    const rows = times(200, (at) => [
      day(at),
      ["Launch", "Drill", "Talks"][at % 3],
      "Other",
      `https://example.org/${at}`,
    ]);
    const { report } = await checkFile(csv("date,event,type,source", ...rows), {
      plan: only({ dupes: true }),
    });
    expect(report.layers.find(({ layer }) => layer === "dupes").message).not.toContain("near matches");
  });
});

test("a year or a month alone is a note among the dates of past centuries", async () => {
  const dates = times(60, (at) => `${1740 + at}-03-${10 + (at % 19)}`);
  const found = await findingsOfLayer("values").inColumn([...dates, "1780-09", "1796"]);
  expect(found).toMatchObject([{ kind: "invalid", standing: "note" }]);
});

test("an address is not run together because a commoner one is", async () => {
  const streets = [
    ...people(80).map(({ street }) => street),
    ...times(9, () => "1201 FSTNW"),
    "1201 F ST NW",
  ];
  const found = await findingsOfLayer("values").inColumn(streets);
  expect(found).toMatchObject([{ flagged: [90], suggestions: [undefined] }]);
});

test("many repeated rows that chance does not explain are a note", async () => {
  const rows = times(150, (at) => [`Firm ${"ABCDEFGHIJ"[at % 10]}`, 100 + ((37 * at) % 101), day(at % 97)]);
  const file = csv("firm,amount,day", ...rows, ...rows.filter((_, at) => at % 6 === 0));
  const { findings } = await checkFile(file, { plan: only({ dupes: true }) });
  expect(findings).toMatchObject([{ kind: "exact", standing: "note", rows: 50 }]);
});
