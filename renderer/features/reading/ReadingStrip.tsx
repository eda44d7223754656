import { CircleHelp, Sheet } from "lucide-react";
import { Button } from "react-aria-components";
import { count, quote } from "../../../shared/basics/wording.ts";
import { describeReading } from "../../../shared/export/describe.ts";
import { choicesOf, doubtOn } from "../../../shared/workspace/readings.ts";
import { ActionMenu, Flyout } from "../../ui/popovers.tsx";
import { openSheet } from "../intake/intake.tsx";
import { useRun } from "../run/current.ts";
import { Alternatives } from "./Alternatives.tsx";
import { SkippedLines } from "./SkippedLines.tsx";
import "./reading.css";

const SHEETS_IN_SIGHT = 3;

export function ReadingStrip() {
  const { report, plan } = useRun();
  const { name, rows, read, skipped } = report.source;
  const words = describeReading(read);
  return (
    <fieldset className="reading" aria-label="Read as">
      <span className="clip file-name" title={name}>
        <bdi>{name}</bdi>
      </span>
      <span>{count(rows, "row")}</span>
      <span>
        Read as {words.format}
        {words.sheet && `, ${words.sheet}`}
      </span>
      {choicesOf(read).map(({ choice, title }) => {
        const doubt = doubtOn(choice, report);
        const trigger = (
          <Button className={doubt ? "doubtful" : ""}>
            {doubt && <CircleHelp size={14} />}
            {title}
            {doubt && "?"}
          </Button>
        );
        return (
          <Flyout key={choice} label="Other ways to read the file" trigger={trigger}>
            <Alternatives choice={choice} doubt={doubt} />
          </Flyout>
        );
      })}
      {(skipped.length > 0 || Boolean(plan.read?.dataLines ?? plan.read?.skipLines)) && (
        <Flyout
          label="Skipped lines"
          trigger={<Button>{skipped.length > 0 ? count(skipped.length, "line") : "no lines"} skipped</Button>}
        >
          <SkippedLines />
        </Flyout>
      )}
      <OtherSheets />
    </fieldset>
  );
}

function OtherSheets() {
  const run = useRun();
  const { dropped } = run;
  const { sheet, sheets = [] } = run.report.source.read;
  const actions = sheets
    .filter((other) => other !== sheet)
    .map((title) => ({
      title,
      isDisabled: !dropped,
      run: () => dropped && openSheet(run, dropped, title),
    }));
  if (actions.length === 0) return null;
  const rest = actions.slice(SHEETS_IN_SIGHT);
  return (
    <>
      <span className="push">Other sheets:</span>
      {actions.slice(0, SHEETS_IN_SIGHT).map(({ title, isDisabled, run }) => (
        <Button
          key={title}
          aria-label={`Check the sheet ${quote(title)}`}
          isDisabled={isDisabled}
          onPress={run}
        >
          <Sheet size={14} /> <bdi>{title}</bdi>
        </Button>
      ))}
      {rest.length > 0 && <ActionMenu trigger={<Button>{rest.length} more</Button>} actions={rest} />}
    </>
  );
}
