import { formatNumber } from "../../../shared/basics/wording.ts";
import { LAYERS, type LayerKey } from "../../../shared/layers/index.ts";
import type { WrittenPlan } from "../../../shared/plan/plan.ts";
import { placingOf } from "../../../shared/workbench/intake.ts";
import { effectOf, manualStart, withoutPlanKeys } from "../../../shared/workspace/layer-settings.ts";
import { tryOut } from "../../state/jobs.ts";
import { perform } from "../../state/perform.ts";
import { useComputed } from "../../state/queries.ts";
import { useSettingDraft } from "../../state/setting-draft.ts";
import { workspace } from "../../state/workspace.ts";
import { Segments } from "../../ui/fields.tsx";
import { SchemaForm } from "../../ui/form/SchemaForm.tsx";
import { useSettled } from "../../ui/settled.ts";
import { useRun } from "../run/current.ts";
import { DraftBar } from "./DraftBar.tsx";
import { Section } from "./Section.tsx";

type Setting = WrittenPlan[LayerKey];

const PREVIEWED_FINDINGS = 3;
const MODES = [
  ["auto", "Auto"],
  ["manual", "Manual"],
  ["off", "Off"],
] as const;

const modeOf = (setting: Setting) =>
  typeof setting === "object" ? "manual" : setting === false ? "off" : "auto";

export function LayerSettings({ layer }: { layer: LayerKey }) {
  const { summary, report, plan } = useRun();
  const { title, about, settings: schema } = LAYERS[layer];
  const { dataset } = summary;
  const stored = plan[layer];
  const {
    value: draft,
    set: setDraft,
    isChanged,
    discard,
    apply,
  } = useSettingDraft<Setting>(dataset, layer, stored === true ? undefined : stored);
  const mode = modeOf(draft);
  const outcome = report.layers.find((candidate) => candidate.layer === layer);
  const starts = {
    auto: undefined,
    off: false,
    manual: modeOf(stored) === "manual" ? stored : manualStart(layer, report),
  };

  return (
    <Section title={title} about={about}>
      <Segments
        label={`${title} mode`}
        options={MODES}
        value={mode}
        onChange={(next) => setDraft(starts[next])}
      />
      {!isChanged && (
        <p className={outcome?.status === "error" ? "fail" : "muted"}>
          In this run: {withoutPlanKeys(outcome?.message ?? "")}
        </p>
      )}
      {mode === "manual" && (
        <SchemaForm
          schema={schema}
          label={title}
          columns={report.columns.map(({ name }) => name)}
          value={draft}
          onChange={setDraft}
        />
      )}
      {isChanged && (
        <DraftBar
          isValid={mode !== "manual" || schema.safeParse(draft).success}
          onDiscard={discard}
          onApply={() =>
            apply((setting) => perform({ type: "changeSettings", dataset, settings: { [layer]: setting } }))
          }
        >
          <Effect layer={layer} draft={draft} />
        </DraftBar>
      )}
    </Section>
  );
}

function Effect({ layer, draft }: { layer: LayerKey; draft: Setting }) {
  const run = useRun();
  const { summary, report, plan, dropped } = run;
  const tried = useSettled(draft);
  const {
    value: effect,
    error,
    isStale,
  } = useComputed(
    ["layer trial", layer, tried, summary.key, summary.checkedAt, dropped?.id],
    async (abandoned) => {
      if (!dropped) return undefined;
      const placing = placingOf(run, { ...plan, [layer]: tried });
      const found = await tryOut("Trying the change", abandoned, (checker) =>
        checker.tryPlan(dropped, placing),
      );
      return effectOf(workspace, layer, report, found);
    },
  );
  if (!dropped) return "It will hold from the next file on.";
  if (error) return <p className="fail">{withoutPlanKeys(error)}</p>;
  if (!effect) return isStale ? "Trying it on the whole file…" : "No preview was made.";
  const { sentence, outcome, findings } = effect;
  if (outcome?.status === "error") return <p className="fail">{withoutPlanKeys(outcome.message)}</p>;
  const more = findings.length - PREVIEWED_FINDINGS;
  return (
    <div aria-busy={isStale || tried !== draft}>
      <strong>{sentence}</strong>
      <ul className="muted">
        <li>{outcome?.message}</li>
        {findings.slice(0, PREVIEWED_FINDINGS).map(({ id, headline }) => (
          <li key={id}>{headline}.</li>
        ))}
        {more > 0 && <li>And {formatNumber(more)} more.</li>}
      </ul>
    </div>
  );
}
