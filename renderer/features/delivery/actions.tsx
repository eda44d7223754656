import type { Relationship } from "../../../shared/history/membership.ts";
import { runDate } from "../../../shared/history/naming.ts";
import type { Judgement } from "../../../shared/workspace/commands/deliveries.ts";
import type { OpenDelivery } from "../../../shared/workspace/deliveries.ts";
import { ask } from "../../state/dialogs.ts";
import { attempt } from "../../state/notices.ts";
import { perform } from "../../state/perform.ts";
import { goToDelivery } from "../../state/place.ts";
import { checkAgain, locateFiles } from "../../state/runs.ts";
import { hasFilesOf } from "../../state/saving.ts";
import type { Action } from "../../ui/popovers.tsx";
import { ExportDialog } from "../export/ExportDialog.tsx";
import { type Destination, MoveDialog } from "../run/MoveDialog.tsx";
import { loadDeliveryPlan, saveDeliveryPlan } from "../settings/plan-file.ts";

/** The rarer things that can be done with a delivery, for its menu and the search. */
export function deliveryActions(delivery: OpenDelivery): Action[] {
  const { dataset: name, date } = delivery;
  return [
    { title: "Change name or date…", run: () => changeDelivery({ name, date }) },
    { title: "Export plan", run: () => attempt(() => saveDeliveryPlan(delivery)) },
    { title: "Import plan or contract…", run: () => attempt(() => loadDeliveryPlan(delivery)) },
    { title: "Locate its files…", run: () => locateTables(delivery) },
    { title: "Delete this delivery…", run: () => perform({ type: "deleteDelivery", name, date }) },
  ];
}

export const locateTables = ({ tables }: OpenDelivery): Promise<void> =>
  attempt(() => locateFiles(tables.map(({ summary }) => summary)));

export async function changeDelivery({ name, date }: { name: string; date: string }): Promise<void> {
  const answer = await ask<Destination>((answer) => (
    <MoveDialog noun="Name" run={{ dataset: name, date }} datasets={[]} answer={answer} />
  ));
  if (!answer) return;
  const to = { name: answer.dataset, date: runDate(answer.date) };
  await perform({ type: "changeDelivery", name, date, to }, () => goToDelivery(to.name, to.date));
}

export function checkTablesAgain({ tables }: OpenDelivery): void {
  for (const { summary } of tables) void checkAgain(summary, { onlyIfOutOfDate: true });
}

export const judgeRelationships = (
  { dataset: name, date }: OpenDelivery,
  relationships: Relationship[],
  judgement: Judgement,
): Promise<boolean> => perform({ type: "judgeRelationships", name, date, relationships, judgement });

export function exportDelivery(delivery: OpenDelivery): void {
  void ask((close) => (
    <ExportDialog
      of={delivery}
      hasRows={hasFilesOf(delivery)}
      write={(checker, name, { hidesValues }) => checker.exportDelivery(name, delivery, hidesValues)}
      close={close}
    />
  ));
}
