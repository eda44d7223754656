import { formatNumber } from "../../../shared/basics/wording.ts";
import type { MergeStep } from "../../../shared/fixes/decisions.ts";
import type { MergeReview, ReviewedGroup } from "../../../shared/fixes/review.ts";
import { POLICIES } from "../../../shared/fixes/steps/merge.ts";
import { Button } from "../../ui/Button.tsx";
import { CellText } from "../../ui/CellText.tsx";
import { Select } from "../../ui/fields.tsx";
import { TableFrame } from "../../ui/Table.tsx";

/** The digit keys reach no further. */
const KEYED_RECORDS = 9;
/** A value that thousands of rows share makes a group that nobody reads to its end. */
const SHOWN_RECORDS = 100;

interface Props extends Pick<MergeReview, "columns">, Pick<MergeStep, "keep"> {
  group: ReviewedGroup;
  onKeep(keep: MergeStep["keep"]): void;
  onTakeOut(record: number): void;
}

/** The records of a group as rows, and the row that they become. A value that will not survive is marked. */
export function GroupTable({ columns, group: { records, merged }, keep, onKeep, onTakeOut }: Props) {
  return (
    <TableFrame label="Records">
      <thead>
        <tr>
          <th scope="col" className="narrow" colSpan={2}>
            Line
          </th>
          {columns.map(({ name, isMatched }) => (
            <th key={name} scope="col" className={isMatched ? "matched" : undefined}>
              <bdi>{name}</bdi>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {records.slice(0, SHOWN_RECORDS).map(({ line, cells }, at) => (
          <tr key={line}>
            <th scope="row">{formatNumber(line)}</th>
            <td>
              <Button look="link" onPress={() => onTakeOut(at)}>
                Take out <span className="unseen">line {formatNumber(line)}</span>{" "}
                {at < KEYED_RECORDS && <kbd>{at + 1}</kbd>}
              </Button>
            </td>
            {cells.map((text, column) => (
              <td
                key={columns[column].name}
                title={text ?? undefined}
                className={`${columns[column].isMatched ? "matched" : ""} ${text && text !== merged[column] ? "differs" : ""}`}
              >
                {text && <CellText text={text} />}
              </td>
            ))}
          </tr>
        ))}
        {records.length > SHOWN_RECORDS && (
          <tr>
            <td className="muted" colSpan={columns.length + 2}>
              And {formatNumber(records.length - SHOWN_RECORDS)} more
            </td>
          </tr>
        )}
      </tbody>
      <tfoot>
        <tr className="merged">
          <th scope="row" colSpan={2}>
            Merged
          </th>
          {merged.map((text, column) => (
            <td key={columns[column].name} title={text ?? undefined}>
              {text && <CellText text={text} />}
            </td>
          ))}
        </tr>
        <tr className="policies">
          <th scope="row" colSpan={2}>
            Keep, in all groups
          </th>
          {columns.map(({ name }) => (
            <td key={name}>
              <Select
                className="quiet"
                aria-label={`Value to keep in ${name}`}
                value={keep?.[name] ?? "first"}
                options={POLICIES.map((policy) => [policy, policy === "join" ? "all, joined" : policy])}
                onChange={(policy) => onKeep({ ...keep, [name]: policy })}
              />
            </td>
          ))}
        </tr>
      </tfoot>
    </TableFrame>
  );
}
