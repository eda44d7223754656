import { Check } from "lucide-react";
import { use, useState } from "react";
import { Button, OverlayTriggerStateContext } from "react-aria-components";
import { capitalize } from "../../../shared/basics/wording.ts";
import { describeReading } from "../../../shared/export/describe.ts";
import type { ReadSettings } from "../../../shared/read/settings.ts";
import { alternativesTo, type Choice, withReading } from "../../../shared/workspace/readings.ts";
import { perform } from "../../state/perform.ts";
import { useRun } from "../run/current.ts";
import { ReadingPreview } from "./ReadingPreview.tsx";

/** Pointing at an alternative previews it. One click applies it, checks again and remembers it. */
export function Alternatives({ choice, doubt }: { choice: Choice; doubt?: string }) {
  const { summary, report, plan } = useRun();
  const { read } = report.source;
  const flyout = use(OverlayTriggerStateContext);
  const [previewed, setPreviewed] = useState<ReadSettings>({ [choice]: read[choice] });
  const options = [
    ...alternativesTo(choice, read).map((change) => ({
      change,
      title: describeReading({ ...read, ...change })[choice] ?? "",
    })),
    ...(plan.read?.[choice] === undefined
      ? []
      : [{ change: { [choice]: undefined }, title: "as the file suggests" }]),
  ];

  return (
    <div className="alternatives">
      {doubt && <p className="warn">{doubt}</p>}
      <div>
        {options.map(({ change, title }) => (
          <Button
            key={title}
            aria-pressed={change[choice] === read[choice]}
            data-previewed={change[choice] === previewed[choice] || undefined}
            onHoverStart={() => setPreviewed(change)}
            onFocus={() => setPreviewed(change)}
            onPress={() => {
              flyout?.close();
              void perform({ type: "changeReading", dataset: summary.dataset, change });
            }}
          >
            <Check size={14} /> {capitalize(title)}
          </Button>
        ))}
      </div>
      <ReadingPreview choice={choice} settings={withReading(plan, previewed).read ?? {}} />
    </div>
  );
}
