import type { ReactNode } from "react";
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { ask, dialog } from "../state/dialogs.ts";
import { useSignal } from "../state/signal.ts";
import { Button } from "./Button.tsx";

export function DialogHost() {
  const shown = useSignal(dialog);
  return (
    shown && (
      <ModalOverlay className="backdrop" isOpen isDismissable onOpenChange={shown.dismiss}>
        <Modal className="modal">{shown.content}</Modal>
      </ModalOverlay>
    )
  );
}

export function Dialog({ title, children }: { title: string; children: ReactNode }) {
  return (
    <AriaDialog className="dialog stack">
      <Heading slot="title" level={2}>
        {title}
      </Heading>
      {children}
    </AriaDialog>
  );
}

/** Asks before something that cannot be undone. */
export const confirmDeletion = (title: string, consequence: string): Promise<boolean | undefined> =>
  ask<boolean>((answer) => (
    <Dialog title={title}>
      <p>{consequence} This cannot be undone.</p>
      <footer>
        <Button look="quiet" autoFocus onPress={() => answer(false)}>
          Cancel
        </Button>
        <Button look="danger" onPress={() => answer(true)}>
          Delete
        </Button>
      </footer>
    </Dialog>
  ));
