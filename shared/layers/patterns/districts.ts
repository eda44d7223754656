import { quote } from "../../basics/wording.ts";
import { recode } from "../../table/column.ts";
import type { Context } from "../layer.ts";
import type { Inconsistency } from "./blame.ts";
import { mayDetermine, strengthOf, unusualRows, vote } from "./dependency.ts";

const PREFIX_LENGTH = 3;
const [MIN_REGIONS, MAX_REGIONS] = [10, 70];
const MIN_AGREEMENT = 0.995;
const MIN_SUPPORT = 5;

/** Postcodes whose first digits belong to another region, where those digits otherwise settle it. */
export function wrongDistricts({ table, claims }: Context): Inconsistency[] {
  const regions = table.columns.filter(
    ({ majorityType, distinct }) =>
      majorityType === "text" && distinct >= MIN_REGIONS && distinct <= MAX_REGIONS,
  );
  return table.columns
    .filter(({ kind }) => kind === "postcode")
    .flatMap((column) => {
      const districts = recode({ ...column, ...claims.clean(column) }, (text) =>
        /^\d{5}/.test(text) ? text.slice(0, PREFIX_LENGTH) : null,
      );
      return regions.flatMap((region) => {
        const clean = claims.clean(region);
        if (!mayDetermine(districts, clean)) return [];
        const votes = vote(districts, clean);
        const { agreement, gain } = strengthOf(votes, clean);
        if (!(agreement >= MIN_AGREEMENT && gain > 0.9)) return [];
        const { usual, support, size } = votes;
        // Several rows on one side of a border are a district that crosses it.
        const isFirm = (group: number) => support[group] >= MIN_SUPPORT && size[group] - support[group] === 1;
        const rows = unusualRows({ groups: districts.codes, values: clean.codes, usual }).filter((row) =>
          isFirm(districts.codes[row]),
        );
        return Array.from(rows, (row) => ({
          row,
          column,
          given: [region],
          expected: `a postcode of ${quote(region.texts.at(region.codes[row]))} rather than of ${quote(region.texts.at(usual[districts.codes[row]]))}`,
          inference: "district",
          support: support[districts.codes[row]],
        }));
      });
    });
}
