import { csv, only, times } from "./check.ts";

/** A month's parcels, unlike any other month's. The first weights are the given words. */
export const parcels = (month: number, ...words: string[]): string =>
  csv(
    "id,depot,weight",
    ...times(60, (at) => [1000 * month + at, ["North", "South", "East"][at % 3], words[at] ?? 1 + (at % 9)]),
  );

/** Drops a month's parcels on a window, as a file of the given series. */
export const dropParcels = (window, series: string, month: number, ...words: string[]) =>
  window.drop(`${series}_2026-0${month}.csv`, parcels(month, ...words), only({ values: true }));

export const expressionRule = (name: string, expression: string) => ({
  name,
  type: "satisfiesExpression",
  expression,
});

export const DEPOT_RULE = {
  name: "Known depot",
  type: "existsIn",
  columns: ["depot"],
  reference: "depots",
  referenceColumns: ["code"],
};

export const depotsFile = (...codes: string[]) =>
  new File([csv("code,staff", ...codes.map((code, at) => [code, at + 1]))], "depots.csv");

export const scriptOf = (name: string, condition: string) => ({
  code: `function ${name}(value) { return ${condition}; }`,
  functions: [{ name, parameters: [{ name: "value", type: "text" }], returns: "boolean" }],
});

export const scriptRule = (name: string, called: string) => ({
  name,
  type: "userDefinedFunction",
  columns: ["depot"],
  function: called,
});

/** The rows that fail each rule of a run, or why it could not run. */
export const failuresIn = ({ report }) =>
  Object.fromEntries(report.rules.map(({ name, failed, message }) => [name, message ?? failed]));
