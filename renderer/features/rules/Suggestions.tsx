import { useState } from "react";
import { count, formatNumber } from "../../../shared/basics/wording.ts";
import { Rules, sentenceOf, type WrittenRule } from "../../../shared/rules/rule.ts";
import { useAnswer } from "../../state/answer.ts";
import { changePlan, tryOut } from "../../state/runs.ts";
import { Button } from "../../ui/Button.tsx";
import { useRun } from "../run/current.ts";
import { Section } from "../settings/Section.tsx";

const UNFOLDED = 6;

export function Suggestions() {
  const { summary, plan, delivery } = useRun();
  const [isUnfolded, setIsUnfolded] = useState(false);
  const { value, error, isStale } = useAnswer(
    [plan.rules, plan.columns, plan.read, delivery?.id],
    () =>
      delivery &&
      tryOut("Looking for rules", summary.dataset, plan, (checker, whole) =>
        checker.suggestRules(delivery, whole, summary),
      ),
  );
  const isFree = (rule: WrittenRule, { rules } = plan) => !rules?.some(({ name }) => name === rule.name);
  const suggested = value?.filter((rule) => isFree(rule)) ?? [];
  const shown = isUnfolded ? suggested : suggested.slice(0, UNFOLDED);
  const adopt = (rules: WrittenRule[]) =>
    changePlan(`Adopted ${count(rules.length, "rule")}`, summary, (kept) => ({
      ...kept,
      rules: [...(kept.rules ?? []), ...rules.filter((rule) => isFree(rule, kept))],
    }));
  const whenNone = isStale ? "Looking at the file…" : "This file suggests nothing more.";

  return (
    <Section
      title="Suggestions"
      about="What holds in this file, apart from its flagged cells. When an adopted rule breaks, it costs points but alone does not fail the run."
    >
      {error && <p className="fail">{error}</p>}
      {suggested.length === 0 ? (
        <p className="muted">{delivery ? whenNone : "Suggestions need this run's file."}</p>
      ) : (
        <>
          <ul className="lines">
            {Rules.parse(shown).map((rule, at) => (
              <li key={rule.name}>
                <bdi>{sentenceOf(rule)}</bdi>
                <Button look="link" aria-label={`Adopt ${rule.name}`} onPress={() => adopt([shown[at]])}>
                  Adopt
                </Button>
              </li>
            ))}
          </ul>
          <div className="row">
            <Button onPress={() => adopt(suggested)}>Adopt all {formatNumber(suggested.length)}</Button>
            {shown.length < suggested.length && (
              <Button look="quiet" onPress={() => setIsUnfolded(true)}>
                Show {formatNumber(suggested.length - shown.length)} more
              </Button>
            )}
          </div>
        </>
      )}
    </Section>
  );
}
