import { formatNumber } from "../../basics/wording.ts";
import { type Markup, markup } from "../markup.ts";

/** An id or a date, which a line break at its hyphen would make hard to read. */
const CODE = /^(?=.*-)\S{1,20}$/;

export type Cell = Markup | string | number | null | undefined;

export interface Row {
  cells: readonly Cell[];
  /** The whole row, or the positions of its flagged cells. */
  isFlagged?: boolean | readonly boolean[];
}

/** Columns of numbers are set right. */
export function table(head: readonly string[], rows: readonly Row[]): Markup {
  const isNumeric = head.map(
    (_, at) =>
      rows.some(({ cells }) => typeof cells[at] === "number") &&
      rows.every(({ cells }) => typeof cells[at] !== "string"),
  );
  const cellOf = ({ cells, isFlagged }: Row, at: number) => {
    const cell = cells[at];
    const classes = [
      isNumeric[at] && "number",
      typeof cell === "string" && CODE.test(cell) && "code",
      (typeof isFlagged === "object" ? isFlagged[at] : isFlagged) && "flagged",
    ];
    return markup`<td class="${classes.filter(Boolean).join(" ")}">${typeof cell === "number" ? formatNumber(cell) : cell}</td>`;
  };
  return markup`<section class="table" tabindex="0"><table>
<thead><tr>${head.map((name, at) => markup`<th scope="col" class="${isNumeric[at] && "number"}">${name}</th>`)}</tr></thead>
<tbody>${rows.map((row) => markup`<tr>${head.map((_, at) => cellOf(row, at))}</tr>\n`)}</tbody>
</table></section>`;
}
