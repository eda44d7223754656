import { CircleCheck } from "lucide-react";
import { figure } from "../../../shared/basics/wording.ts";
import { spokenDate } from "../../ui/dates.ts";
import { FindingLink } from "../findings/FindingLink.tsx";
import { useRun } from "../run/current.ts";

/** This run's findings against those of the run that it follows or corrects. */
export function Changes() {
  const { previous, findings } = useRun().report;
  if (!previous) return null;
  const { isRevised, date, gone } = previous;
  const trends = { New: "new", [isRevised ? "Remaining" : "Continuing"]: "continuing" };
  return (
    <section className="stack">
      <h2>{isRevised ? "Since the earlier file for this date" : `Since ${spokenDate(date)}`}</h2>
      <div className="changes">
        {Object.entries(trends).map(([title, trend]) => {
          const own = findings.filter((finding) => finding.trend === trend);
          return (
            <div key={trend}>
              <h3>
                {title} <small>{figure(own.length)}</small>
              </h3>
              {own.map((finding) => (
                <FindingLink key={finding.id} finding={finding} />
              ))}
            </div>
          );
        })}
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
        <div tabIndex={0}>
          <h3>
            {isRevised ? "Mended" : "Gone"} <small>{figure(gone.length)}</small>
          </h3>
          {gone.map(({ id, headline }) => (
            <p key={id} className="finding-link">
              <CircleCheck size={16} className="pass" /> {headline}
            </p>
          ))}
        </div>
      </div>
    </section>
  );
}
