import { ChevronLeft, ChevronRight, CircleHelp } from "lucide-react";
import { Button } from "react-aria-components";
import { count } from "../../../shared/basics/wording.ts";
import { describeReading } from "../../../shared/export/describe.ts";
import { choicesOf, doubtOn } from "../../../shared/workspace/readings.ts";
import { slot, useSlot } from "../../state/drafts.ts";
import { Flyout } from "../../ui/popovers.tsx";
import { useRun } from "../run/current.ts";
import { Alternatives } from "./Alternatives.tsx";
import { SkippedLines } from "./SkippedLines.tsx";
import "./reading.css";

export function ReadingStrip() {
  const { summary, report, plan } = useRun();
  const fold = slot<boolean>({ dataset: summary.dataset }, "view", "reading");
  const isOpen = useSlot(fold) === true;
  const { name, rows, read, skipped } = report.source;
  const words = describeReading(read);
  return (
    <fieldset className="reading" aria-label="Read as">
      <span className="clip file-name" title={name}>
        <bdi>{name}</bdi>
      </span>
      <span>{count(rows, "row")}</span>
      <Button aria-expanded={isOpen} className="fold" onPress={() => fold.set(!isOpen)}>
        Read as {words.format}
        {words.sheet && `, ${words.sheet}`}
        {isOpen ? <ChevronLeft size={14} /> : <ChevronRight size={14} />}
      </Button>
      {choicesOf(read).map(({ choice, title }) => {
        const doubt = doubtOn(choice, report);
        // Unless it is in doubt or was corrected, a choice is rarely of interest.
        if (!isOpen && !doubt && plan.read?.[choice] === undefined) return null;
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
