import { Download, Upload } from "lucide-react";
import { attempt } from "../../state/notices.ts";
import { Button } from "../../ui/Button.tsx";
import { useRun } from "../run/current.ts";
import { loadPlan, savePlan } from "./plan-file.ts";
import { Section } from "./Section.tsx";

export function PlanSection() {
  const { summary } = useRun();
  return (
    <Section
      title="Plan"
      about="All settings and rules as one file, for a colleague or the command line. An imported plan replaces them; a contract adds its rules."
    >
      <div className="row">
        <Button icon={Download} onPress={() => attempt(() => savePlan(summary))}>
          Export plan
        </Button>
        <Button icon={Upload} onPress={() => attempt(() => loadPlan(summary))}>
          Import plan
        </Button>
      </div>
    </Section>
  );
}
