import { CircleCheck } from "lucide-react";
import { formatNumber } from "../../../shared/basics/wording.ts";
import { localDate } from "../../../shared/workspace/dates.ts";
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
      <h2>{isRevised ? "Since the earlier file for this date" : `Since ${localDate(date)}`}</h2>
      <div className="finding-trends">
        {Object.entries(trends).map(([title, trend]) => {
          const matching = findings.filter((finding) => finding.trend === trend);
          return (
            <div key={trend}>
              <h3>
                {title} <small>{formatNumber(matching.length)}</small>
              </h3>
              {matching.map((finding) => (
                <FindingLink key={finding.id} finding={finding} />
              ))}
            </div>
          );
        })}
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
        <section tabIndex={0}>
          <h3>
            {isRevised ? "Mended" : "Gone"} <small>{formatNumber(gone.length)}</small>
          </h3>
          {gone.map(({ id, headline }) => (
            <p key={id} className="finding-link">
              <CircleCheck size={16} className="pass" /> {headline}
            </p>
          ))}
        </section>
      </div>
    </section>
  );
}
