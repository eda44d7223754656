import { seededRandom } from "../shared/basics/hash.ts";
import { DAY, isoDate } from "../shared/parse/calendar.ts";
import type { WrittenPlan } from "../shared/plan/plan.ts";

// Eight weeks of orders at an imaginary shop, the last two with its customers. Every name, town and number is made up,
// and the same each time.

const WEEKS = 8;
const WEEKS_WITH_CUSTOMERS = 2;
const FIRST_MONDAY = Date.UTC(2026, 0, 12);
const USUAL_ORDERS = 1200;

const GIVEN_NAMES = "Ada Bram Cleo Dara Emil Faye Gus Hana Ivo Juno Kit Lena Milo Nora Otto Pia".split(" ");
const FAMILY_NAMES = "Acorn Bramble Clover Dewdrop Elm Fern Gorse Heather Juniper Larch Moss Nettle".split(
  " ",
);
const TOWNS = [
  ["AM1", "Ambermoor"],
  ["BW4", "Brackenwick"],
  ["CF2", "Cinderfell"],
  ["DH7", "Dapplehurst"],
  ["EV3", "Eldervale"],
  ["FX9", "Foxglove Bay"],
  ["GM5", "Glimmerton"],
  ["HB6", "Hollowbrook"],
];
const PRODUCTS: [name: string, price: number][] = [
  ["Moon lamp", 39.5],
  ["Cloud cushion", 24],
  ["Pocket sundial", 18.75],
  ["Rain whistle", 12.9],
  ["Star chart", 29],
  ["Tide clock", 54.25],
];
const CHANNELS = ["web", "web", "web", "shop", "shop", "phone"];

const WRAPPINGS = ["", "", "", "paper", "box"];

export const SAMPLE_PLAN: WrittenPlan = {
  rules: [
    { name: "Sensible quantity", type: "between", columns: ["quantity"], min: 1, max: 20 },
    { name: "Order number", type: "matchesPattern", columns: ["order"], pattern: "ORD-\\d{5}" },
    { name: "Known customer", type: "notNull", columns: ["customer", "phone"] },
    { name: "Placed in the past", type: "notFuture", columns: ["placed"] },
  ],
};

type Order = ReturnType<typeof ordersOf>[number];

const mondayOf = (week: number) => FIRST_MONDAY + 7 * week * DAY;
const nameOf = (table: string, week: number) => `sample-${table}_${isoDate(mondayOf(week))}.csv`;
const customerName = (given: number, family: number) => `${GIVEN_NAMES[given]} ${FAMILY_NAMES[family]}`;

function ordersOf(week: number) {
  const random = seededRandom(week + 1);
  const below = (limit: number) => Math.floor(random() * limit);
  const pick = <Item>(items: readonly Item[]) => items[below(items.length)];
  const length = USUAL_ORDERS + 6 * week + below(40);
  return Array.from({ length }, (_, at) => {
    const [postcode, town] = pick(TOWNS);
    const [product, price] = pick(PRODUCTS);
    const [given, family] = [below(GIVEN_NAMES.length), below(FAMILY_NAMES.length)];
    const quantity = 1 + below(3) + below(3);
    return {
      order: `ORD-${10_000 + 2000 * week + at}`,
      placed: isoDate(mondayOf(week) - (7 - Math.floor((7 * at) / length)) * DAY),
      customer: customerName(given, family),
      phone: `(${200 + 37 * given}) 555-01${10 + 7 * family}`,
      postcode,
      town,
      product,
      quantity: String(quantity),
      total: (quantity * price).toFixed(2),
      weight_kg: (0.4 + random() + random() + random()).toFixed(2),
      channel: pick(CHANNELS),
      wrapping: pick(WRAPPINGS),
    };
  });
}

/** The last delivery has something for every layer to find, and two earlier ones have slips. */
function spoil(orders: Order[], week: number): void {
  const change = (rows: number[], edit: (order: Order) => Partial<Order>) => {
    for (const row of rows) Object.assign(orders[row], edit(orders[row]));
  };
  if (week === 2 || week === 6) change([310, 755], () => ({ quantity: "two" }));
  if (week >= 6) change([96, 540, 871], ({ customer }) => ({ customer: `${customer} ` }));
  if (week < WEEKS - 1) return;
  // One order for each other postcode: a pair that recurs may be a postcode that two towns share, and is only a note.
  const misplaced = TOWNS.filter(([, town]) => town !== "Eldervale").map(([postcode], at) =>
    orders.findIndex((order, row) => row >= 17 + 150 * at && order.postcode === postcode),
  );
  change(misplaced, () => ({ town: "Eldervale" }));
  change([58, 731], ({ weight_kg }) => ({ weight_kg: (1000 * Number(weight_kg)).toFixed(2) }));
  change([222, 845, 1033], () => ({ quantity: "0", total: "0.00" }));
  change([264], ({ phone }) => ({ phone: phone.replace(/\((\d+)\) /, "$1/") }));
  change([1101, 1140, 1177], () => ({ channel: "kiosk" }));
  orders.splice(451, 0, { ...orders[450] });
  orders.splice(983, 0, { ...orders[982] });
}

/** Since the week before, one customer has been deleted, though she still orders, and three have moved up. */
function customersOf(week: number) {
  const random = seededRandom(WEEKS);
  const isLast = week === WEEKS - 1;
  const customers = GIVEN_NAMES.flatMap((_, given) =>
    FAMILY_NAMES.map((_, family) => ({
      customer: customerName(given, family),
      joined: isoDate(FIRST_MONDAY - Math.ceil(900 * random()) * DAY),
      tier: random() < 0.3 ? "gold" : "silver",
    })),
  );
  if (!isLast) return customers;
  for (const customer of customers.filter(({ tier }) => tier === "silver").slice(20, 23))
    customer.tier = "gold";
  return customers.filter(({ customer }) => customer !== "Nora Fern");
}

const linesOf = (records: readonly Record<string, string>[]) => [
  Object.keys(records[0]),
  ...records.map((record) => Object.values(record)),
];

const csvOf = (lines: string[][], name: string) =>
  new File(
    lines.map((fields) => `${fields.join()}\n`),
    name,
  );

function ordersFile(week: number): File {
  const orders = ordersOf(week);
  spoil(orders, week);
  const lines = linesOf(orders);
  if (week === WEEKS - 1) lines[612].pop();
  return csvOf(lines, nameOf("orders", week));
}

const customersFile = (week: number) => csvOf(linesOf(customersOf(week)), nameOf("customers", week));

const weeks = [...Array(WEEKS).keys()];

/** Each week's files, oldest first. The orders come first in each. */
export const sampleWeeks = (): File[][] =>
  weeks.map((week) => [
    ordersFile(week),
    ...(week >= WEEKS - WEEKS_WITH_CUSTOMERS ? [customersFile(week)] : []),
  ]);

/** The sample can be made again at any time, so its runs never lose their rows. */
export function sampleFile(name: string): File | undefined {
  for (const week of weeks) {
    if (name === nameOf("orders", week)) return ordersFile(week);
    if (name === nameOf("customers", week)) return customersFile(week);
  }
  return undefined;
}
