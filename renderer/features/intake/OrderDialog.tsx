import { ArrowDown, ArrowUp } from "lucide-react";
import { useState } from "react";
import { movedTo } from "../../../shared/workbench/batch.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog, DialogFooter } from "../../ui/Dialog.tsx";

interface Props {
  /** In the order that their names suggest. */
  files: readonly File[];
  answer(ordered?: File[]): void;
}

export function OrderDialog({ files, answer }: Props) {
  const [order, setOrder] = useState(files.map((_, at) => at));
  const [said, setSaid] = useState("");
  function move(id: number, to: number) {
    const next = movedTo(order, id, to);
    setOrder(next);
    setSaid(`${files[id].name} is number ${next.indexOf(id) + 1} of ${files.length}.`);
  }
  return (
    <Dialog title="In which order did these files arrive?">
      <p>Their names do not tell. Each file is compared with those before it, so put the oldest first.</p>
      <ol className="file-order" aria-label="Files, oldest first">
        {order.map((id, at) => (
          <li key={id} className="row">
            <small>{at + 1}</small>
            <bdi className="clip" title={files[id].name}>
              {files[id].name}
            </bdi>
            {/* Never disabled, since a button that reached the end would lose the focus. */}
            <Button
              icon={ArrowUp}
              aria-label={`Move ${files[id].name} up`}
              onPress={() => move(id, at - 1)}
            />
            <Button
              icon={ArrowDown}
              aria-label={`Move ${files[id].name} down`}
              onPress={() => move(id, at + 1)}
            />
          </li>
        ))}
      </ol>
      <span className="unseen" role="status">
        {said}
      </span>
      <DialogFooter onCancel={answer}>
        <Button look="primary" autoFocus onPress={() => answer(order.map((id) => files[id]))}>
          Check in this order
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
