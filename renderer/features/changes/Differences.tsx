// biome-ignore-all lint/suspicious/noArrayIndexKey: rows and cells have only their positions
import { count, formatNumber } from "../../../shared/basics/wording.ts";
import type { ChangesExcerpt, ShownCell, ShownRows } from "../../../shared/changes/excerpt.ts";
import { CellText } from "../../ui/CellText.tsx";
import { TableFrame } from "../../ui/Table.tsx";

function Cell({ text, was }: ShownCell) {
  if (was === undefined) return <CellText text={text} />;
  return (
    <>
      <del>
        <CellText text={was} />
      </del>
      {" → "}
      <ins>
        <CellText text={text} />
      </ins>
    </>
  );
}

export function ChangedColumns({ columns }: Pick<ChangesExcerpt, "columns">) {
  return (
    <TableFrame label="Changed columns">
      <thead>
        <tr>
          <th scope="col" className="narrow">
            Column
          </th>
          <th scope="col" className="number narrow">
            Changed
          </th>
          <th scope="col">Commonest</th>
        </tr>
      </thead>
      <tbody>
        {columns.map(({ name, changed, transitions }) => (
          <tr key={name}>
            <td>
              <bdi>{name}</bdi>
            </td>
            <td className="number">{formatNumber(changed)}</td>
            <td className="transitions">
              {transitions.map(({ from, to, rows }, at) => (
                <div key={at}>
                  <Cell was={from} text={to} /> {rows > 1 && <small>{count(rows, "row")}</small>}
                </div>
              ))}
            </td>
          </tr>
        ))}
      </tbody>
    </TableFrame>
  );
}

export function RowGroup({ kind, title, total, columns, rows }: ShownRows) {
  return (
    <div className={kind}>
      <h3>
        {title}{" "}
        <small>
          {rows.length < total && `the first ${formatNumber(rows.length)} of `}
          {count(total, "row")}
          {kind === "ambiguous" && ", which a repeated or missing key cannot pair"}
        </small>
      </h3>
      <TableFrame label={title}>
        <thead>
          <tr>
            <th scope="col" className="number narrow">
              {kind === "removed" ? "Old line" : "Line"}
            </th>
            {columns.map((name) => (
              <th key={name} scope="col">
                <bdi>{name}</bdi>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ line, cells }, row) => (
            <tr key={row}>
              <th scope="row" className="number">
                {formatNumber(line)}
              </th>
              {cells.map((cell, at) => (
                <td key={at} className={cell.was === undefined ? undefined : "differs"}>
                  <Cell {...cell} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </TableFrame>
    </div>
  );
}
