import { expect, test } from "vitest";
import { silent } from "../../../shared/basics/progress.ts";
import { discover } from "../../../shared/delivery/discover.ts";
import { csv, fileOf, servicesOf, times } from "../../support/check.ts";

async function linksIn(tables: Record<string, string>) {
  const profiles = new Map();
  for (const [name, text] of Object.entries(tables))
    profiles.set(name, (await servicesOf().tables.open(fileOf(text), { progress: silent })).table);
  return discover(profiles).map(({ from, to }) => `${from.table}.${from.columns} ${to.table}.${to.columns}`);
}

const parent = (key: string, other = "title") =>
  csv(`${key},${other}`, ...times(30, (at) => [at + 1, `Item ${at % 4}`]));
const child = (header: string) =>
  csv(header, ...times(90, (at) => [at + 1, 1 + ((7 * at) % 30), 1 + (at % 5)]));

test.each([
  ["vendors", "id", "id,vendor_id,units"],
  ["VENDOR", "VENDORID", "BILLID,VENDORID,UNITS"],
  ["tblVendor", "ID", "ID,fkVendor,Units"],
  ["dim_vendor", "vendor_sk", "bill_sk,billing_vendor_sk,units"],
  ["department", "id", "id,dept_no,units"],
  ["proveedores", "id", "id,id_proveedor,unidades"],
  ["Lieferanten", "Nr", "Nr,LieferantNr,Menge"],
  ["stock_vendorgroup", "id", "id,vendor_group_id,units"],
  ["billtype", "id", "id,type_id,units"],
  ["users", "id", "id,created_by,units"],
])("finds %s by the key %s from %s", async (table, key, header) => {
  expect(await linksIn({ [table]: parent(key), bills: child(header) })).toEqual([
    `bills.${header.split(",")[1]} ${table}.${key}`,
  ]);
});

test("looks past a prefix that all of a table's columns have", async () => {
  const suppliers = csv("s_suppkey,s_name,s_rank", ...times(30, (at) => [at + 1, `Item ${at % 4}`, at % 3]));
  expect(await linksIn({ suppliers, bills: child("b_billkey,b_suppkey,b_units") })).toEqual([
    "bills.b_suppkey suppliers.s_suppkey",
  ]);
});

test.each(["id,total_vendors,units", "id,num_vendors,units", "id,floor,units"])(
  "takes no count for a key in %s",
  async (header) => {
    expect(await linksIn({ vendors: parent("id"), bills: child(header) })).toEqual([]);
  },
);

test("finds a table's reference to itself, and leaves two unrelated ids apart", async () => {
  expect(await linksIn({ folders: child("id,parent_id,size"), colours: parent("id") })).toEqual([
    "folders.parent_id folders.id",
  ]);
});

test("a column of 0 and 1 is no key, though it is named after a table", async () => {
  const cups = csv("id,third_place_match", ...times(30, (at) => [at + 1, Number(at > 1)]));
  expect(await linksIn({ matches: parent("id"), cups })).toEqual([]);
});

test("finds a key of codes that names its table, though half its parents are gone", async () => {
  const vendors = csv("vendor_id,title", ...times(15, (at) => [`V${100 + at}`, `Item ${at % 4}`]));
  const bills = csv("id,vendor_id", ...times(90, (at) => [at + 1, `V${100 + (at % 30)}`]));
  expect(await linksIn({ vendors, bills })).toEqual(["bills.vendor_id vendors.vendor_id"]);
});
