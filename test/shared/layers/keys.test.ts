import { describe, expect, test } from "vitest";
import { times } from "../../support/check.ts";
import { findingsOfLayer, scattered, withCells } from "../../support/columns.ts";
import { day } from "../../support/deliveries.ts";
import { people } from "../../support/people.ts";

const { inTable } = findingsOfLayer("dupes");

describe("keys", () => {
  test("have a fault in one repeated id among many", async () => {
    const rows = times(400, (at) => [`T-${5000 + at}`, 10.5 + scattered(at)]);
    expect(await inTable("ticket_id,fare", rows)).toEqual([]);
    expect(await inTable("ticket_id,fare", withCells(rows, [300, 0, "T-5004"]))).toMatchObject([
      { kind: "key", standing: "fault", columns: ["ticket_id"], groups: [[5, 300]] },
    ]);
  });

  const COUNTRIES = ["Chile", "China", "Ghana", "India", "Italy", "Japan", "Kenya", "Nepal"];

  test("may be a country and a year", async () => {
    const rows = times(160, (at) => [COUNTRIES[at % 8], 2000 + Math.floor(at / 8), 10.5 + at]);
    expect(await inTable("country,year,output", rows)).toEqual([]);
    expect(await inTable("country,year,output", [...rows, ["Chile", 2000, 999.5]])).toMatchObject([
      { kind: "key", standing: "fault", columns: ["country", "year"], groups: [[1, 161]] },
    ]);
  });

  test("are not the invoice numbers of invoice lines", async () => {
    const customers = people(200);
    const invoiceOf = (at: number) => (at < 200 ? at : at % 8);
    const rows = times(240, (at) => [
      `INV-${7000 + invoiceOf(at)}`,
      customers[invoiceOf(at)].last,
      10.5 + at,
    ]);
    expect(await inTable("invoice_id,customer,amount", rows)).toEqual([]);
  });
});

describe("near matches", () => {
  const HEADER = "name,born,street,city";
  const persons = people(200).map(({ first, last, born, street, city }) => [
    `${first} ${last}`,
    born,
    street,
    city,
  ]);
  const mistyped = ([name, ...rest]: string[]) => [`${name.slice(0, 8)}x${name.slice(9)}`, ...rest];
  const registered = (rows: string[][]) => rows.map((row, at) => [`R${100_003 + 7919 * at}`, ...row]);

  test("in a register are one person where all but a typo agrees", async () => {
    expect(
      await inTable(`licence_no,${HEADER}`, registered([...persons, mistyped(persons[4])])),
    ).toMatchObject([{ kind: "fuzzy", groups: [[5, 201]] }]);
  });

  test("in a register are two people where the number and the birthday differ", async () => {
    const namesake = persons[4].with(1, "1950-06-17");
    expect(await inTable(`licence_no,${HEADER}`, registered([...persons, namesake]))).toEqual([]);
  });

  test("are found in a directory that is mostly duplicates", async () => {
    const firms = people(100).map(({ last, street, city }, at) => [
      last,
      street,
      city,
      `555-${2_000_003 + 7919 * at}`,
    ]);
    const listed = (source: string, ending: string) =>
      firms.map(([name, ...rest]) => [source, name + ending, ...rest]);
    const found = await inTable("source,name,street,city,phone", [
      ...listed("city", " Nursery"),
      ...listed("state", " Nursery School").slice(0, 80),
    ]);
    expect(found).toMatchObject([{ kind: "fuzzy", groups: times(80, (at) => [at + 1, at + 101]) }]);
  });

  test("are not one donor's several gifts", async () => {
    const gifts = times(300, (at) => {
      const [name, , street, city] = persons[at % 100];
      return [name, street, city, day(at - 400), 10.5 + scattered(at)];
    });
    expect(await inTable("donor,street,city,given,amount", gifts)).toEqual([]);
  });
});
