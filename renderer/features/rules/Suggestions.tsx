import { useState } from "react";
import { count, formatNumber, list } from "../../../shared/basics/wording.ts";
import type { WrittenRule } from "../../../shared/rules/rule.ts";
import { placingOf } from "../../../shared/workbench/intake.ts";
import { suggestionLines } from "../../../shared/workspace/drafts.ts";
import { tryOut } from "../../state/jobs.ts";
import { perform } from "../../state/perform.ts";
import { useComputed } from "../../state/queries.ts";
import { Button } from "../../ui/Button.tsx";
import { useRun } from "../run/current.ts";
import { Section } from "../settings/Section.tsx";

const UNFOLDED = 6;

export function Suggestions() {
  const run = useRun();
  const { summary, plan, dropped } = run;
  const [isUnfolded, setIsUnfolded] = useState(false);
  const { value, error, isStale } = useComputed(
    ["suggestions", summary.dataset, summary.key, plan.rules, plan.columns, plan.read, dropped?.id],
    (abandoned) =>
      dropped &&
      tryOut("Looking for rules", abandoned, (checker) => checker.suggestRules(dropped, placingOf(run))),
  );
  const suggested = value?.filter((rule) => !plan.rules?.some(({ name }) => name === rule.name)) ?? [];
  const lines = suggestionLines(suggested);
  const shown = isUnfolded ? lines : lines.slice(0, UNFOLDED);
  const adopt = (rules: WrittenRule[]) =>
    perform({ type: "addRules", owner: { dataset: summary.dataset }, rules });
  const whenNone = isStale ? "Looking at the file…" : "This file suggests nothing more.";

  return (
    <Section
      title="Suggestions"
      about="What holds in this file, apart from its flagged cells. When an adopted rule breaks, it costs points but alone does not fail the run."
    >
      {error && <p className="fail">{error}</p>}
      {suggested.length === 0 ? (
        <p className="muted">{dropped ? whenNone : "Suggestions need this run's file."}</p>
      ) : (
        <>
          <ul className="lines">
            {shown.map(({ sentence, rules }) => (
              <li key={rules[0].name}>
                <bdi>{sentence}</bdi>
                <Button
                  look="link"
                  aria-label={`Adopt ${list(rules.map(({ name }) => name))}`}
                  onPress={() => adopt(rules)}
                >
                  Adopt
                </Button>
              </li>
            ))}
          </ul>
          <div className="row">
            <Button onPress={() => adopt(suggested)}>Adopt all {count(suggested.length, "rule")}</Button>
            {shown.length < lines.length && (
              <Button look="quiet" onPress={() => setIsUnfolded(true)}>
                Show {formatNumber(lines.length - shown.length)} more
              </Button>
            )}
          </div>
        </>
      )}
    </Section>
  );
}
