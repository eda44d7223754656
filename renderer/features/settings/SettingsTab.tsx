import { LAYERS, type LayerKey } from "../../../shared/layers/index.ts";
import { useRun } from "../run/current.ts";
import { LocateButton } from "../run/WithoutRows.tsx";
import { Exemptions } from "./Exemptions.tsx";
import { LayerSettings } from "./LayerSettings.tsx";
import { PlanSection } from "./PlanSection.tsx";
import { ReadingSettings } from "./ReadingSettings.tsx";
import { ScoringSettings } from "./ScoringSettings.tsx";
import "./settings.css";

export default function SettingsTab() {
  const { dropped, isOutOfDate } = useRun();
  return (
    <div className="page settings">
      {!dropped && !isOutOfDate && (
        <div className="row aside">
          <p>This run's file is not open, so changes have no preview and hold from the next file on.</p>
          <LocateButton />
        </div>
      )}
      {(Object.keys(LAYERS) as LayerKey[]).map((layer) => (
        <LayerSettings key={layer} layer={layer} />
      ))}
      <ScoringSettings />
      <ReadingSettings />
      <Exemptions />
      <PlanSection />
    </div>
  );
}
