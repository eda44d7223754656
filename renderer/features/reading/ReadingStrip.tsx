import { CircleHelp } from "lucide-react";
import { Button } from "react-aria-components";
import { count } from "../../../shared/basics/wording.ts";
import { describeReading } from "../../../shared/export/describe.ts";
import { choicesOf, doubtOn } from "../../../shared/workspace/readings.ts";
import { Flyout } from "../../ui/popovers.tsx";
import { useRun } from "../run/current.ts";
import { Alternatives } from "./Alternatives.tsx";
import { SkippedLines } from "./SkippedLines.tsx";
import "./reading.css";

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
    </fieldset>
  );
}
