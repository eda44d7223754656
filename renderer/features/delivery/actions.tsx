import type { Relationship } from "../../../shared/history/membership.ts";
import { runDate } from "../../../shared/history/naming.ts";
import type { OpenDelivery } from "../../../shared/workspace/deliveries.ts";
import { ask } from "../../state/dialogs.ts";
import { fileOf } from "../../state/dropped.ts";
import { perform } from "../../state/perform.ts";
import { goToDelivery } from "../../state/place.ts";
import { checkAgain } from "../../state/runs.ts";
import { ExportDialog } from "../export/ExportDialog.tsx";
import { type Destination, MoveDialog } from "../run/MoveDialog.tsx";

export async function changeDelivery({ name, date }: { name: string; date: string }): Promise<void> {
  const answer = await ask<Destination>((answer) => (
    <MoveDialog noun="Name" run={{ dataset: name, date }} datasets={[]} answer={answer} />
  ));
  if (!answer) return;
  const to = { name: answer.dataset, date: runDate(answer.date) };
  await perform({ type: "changeDelivery", name, date, to }, () => goToDelivery(to.name, to.date));
}

export function checkTablesAgain({ tables }: Pick<OpenDelivery, "tables">): void {
  for (const { summary } of tables) void checkAgain(summary, { onlyIfOutOfDate: true });
}

export async function stateRelationships(
  { dataset: name, date, tables }: OpenDelivery,
  relationships: Relationship[],
  isStated: boolean,
): Promise<void> {
  const children = tables.filter((table) => relationships.some(({ from }) => from.table === table.name));
  await perform({ type: "stateRelationships", name, date, relationships, isStated }, () =>
    checkTablesAgain({ tables: children }),
  );
}

export function exportDelivery(delivery: OpenDelivery): void {
  void ask((close) => (
    <ExportDialog
      of={delivery}
      hasRows={delivery.tables.every(({ summary }) => fileOf(summary))}
      write={(checker, name, { hidesValues }) => checker.exportDelivery(name, delivery, hidesValues)}
      close={close}
    />
  ));
}
