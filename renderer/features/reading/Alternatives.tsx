import { Check } from "lucide-react";
import { type SubmitEvent, useState } from "react";
import { Button } from "react-aria-components";
import { capitalize } from "../../../shared/basics/wording.ts";
import { withoutPlanKeys } from "../../../shared/workspace/layer-settings.ts";
import { alternativesTo, type Choice, withReading } from "../../../shared/workspace/readings.ts";
import { useRun } from "../run/current.ts";
import { useChangeReading } from "./change-reading.ts";
import { ReadingPreview } from "./ReadingPreview.tsx";

/** Pointing at an alternative previews it. One click applies it, checks again and remembers it. */
export function Alternatives({ choice, doubt }: { choice: Choice; doubt?: string }) {
  const { report, plan } = useRun();
  const { read } = report.source;
  const apply = useChangeReading();
  const options = alternativesTo(choice, read, plan.read);
  const [pointedAt, setPointedAt] = useState<string>();
  const previewed = options.find(({ title, isTaken }) =>
    pointedAt === undefined ? isTaken : title === pointedAt,
  );
  return (
    <div className="alternatives">
      {doubt && <p className="warn">{withoutPlanKeys(doubt)}</p>}
      <div className="options">
        {options.map(({ change, title, hint, isTaken }) => (
          <Button
            key={title}
            aria-pressed={isTaken}
            data-previewed={title === previewed?.title || undefined}
            onHoverStart={() => setPointedAt(title)}
            onFocus={() => setPointedAt(title)}
            onPress={() => apply(change)}
          >
            <Check size={14} /> {capitalize(title)} {hint && <small className="push">{hint}</small>}
          </Button>
        ))}
        {choice === "nulls" && <OtherNullToken onApply={(token) => apply({ nulls: [token] })} />}
      </div>
      <ReadingPreview choice={choice} settings={withReading(plan, previewed?.change ?? {}).read ?? {}} />
    </div>
  );
}

function OtherNullToken({ onApply }: { onApply(token: string): void }) {
  const [token, setToken] = useState("");
  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (token.trim()) onApply(token.trim());
  }
  return (
    <form onSubmit={submit}>
      <input
        aria-label="Another text for no value"
        placeholder="Another text, then Enter"
        value={token}
        onChange={({ target }) => setToken(target.value)}
      />
    </form>
  );
}
