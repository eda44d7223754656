import { quoteAll } from "../../../shared/basics/wording.ts";
import { layerTitle } from "../../../shared/export/describe.ts";
import { perform } from "../../state/perform.ts";
import { Button } from "../../ui/Button.tsx";
import { titleOf } from "../../ui/form/form.ts";
import { useRun } from "../run/current.ts";
import { Section } from "./Section.tsx";

export function Exemptions() {
  const { exemptions, dataset } = useRun().report;
  if (exemptions.length === 0) return null;
  return (
    <Section
      title="Always accepted"
      about="These kinds of finding cost nothing in these columns, whatever they hold."
    >
      {exemptions.map(({ id, layer, kind, columns, note }) => (
        <div key={id} className="row">
          <p>
            {layerTitle(layer)}: {titleOf(kind).toLowerCase()}
            {columns.length > 0 && ` in ${quoteAll(columns)}`} <span className="muted">{note}</span>
          </p>
          <Button look="link" onPress={() => perform({ type: "withdraw", dataset, decisions: [id] })}>
            Withdraw
          </Button>
        </div>
      ))}
    </Section>
  );
}
