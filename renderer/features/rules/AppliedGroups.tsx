import { Library, Trash2 } from "lucide-react";
import { GroupUse } from "../../../shared/rules/library.ts";
import { libraryNameOf } from "../../../shared/workspace/libraries.ts";
import { ask } from "../../state/dialogs.ts";
import { attempt } from "../../state/notices.ts";
import { perform } from "../../state/perform.ts";
import { workspace } from "../../state/workspace.ts";
import { Button } from "../../ui/Button.tsx";
import { ApplyDialog } from "../libraries/ApplyDialog.tsx";
import { useRun } from "../run/current.ts";
import { Section } from "../settings/Section.tsx";

export function AppliedGroups() {
  const { summary, report, plan } = useRun();
  const uses = plan.libraries?.map((use) => GroupUse.parse(use)) ?? [];
  const { dataset } = summary;

  async function apply(at: number) {
    const libraries = await workspace.libraries.all();
    const use = await ask<GroupUse>((answer) => (
      <ApplyDialog libraries={libraries} columns={report.columns} given={uses.at(at)} answer={answer} />
    ));
    if (use) await perform({ type: "applyLibraryGroup", dataset, use, replaces: uses.at(at) });
  }

  return (
    <Section
      title="Libraries"
      about="Groups of rules that several datasets share. A change in the library holds for all of them."
    >
      <ul className="lines">
        {uses.map(({ file, group, map, as }, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a group may be applied twice
          <li key={at}>
            <div>
              <bdi>{as ?? group}</bdi>
              <small>
                {[libraryNameOf(file), ...Object.entries(map).map((pair) => pair.join(" → "))].join(" · ")}
              </small>
            </div>
            <Button look="link" aria-label={`Change ${group}`} onPress={() => attempt(() => apply(at))}>
              Change
            </Button>
            <Button
              icon={Trash2}
              aria-label={`Remove ${group}`}
              onPress={() => perform({ type: "removeLibraryGroup", dataset, use: uses[at] })}
            />
          </li>
        ))}
      </ul>
      <div>
        <Button icon={Library} onPress={() => attempt(() => apply(uses.length))}>
          Apply a library
        </Button>
      </div>
    </Section>
  );
}
