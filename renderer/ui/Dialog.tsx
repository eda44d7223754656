import type { ReactNode } from "react";
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { dialog } from "../state/dialogs.ts";
import { useSignal } from "../state/signal.ts";
import { Button } from "./Button.tsx";
import { isSecondClick } from "./double-click.ts";

/** A stray click beside a dialog must not take with it what was ticked or typed there. */
const mayDismiss = () => !isSecondClick() && !document.querySelector(".dialog :is(input, textarea, .code)");

export function DialogHost() {
  const shown = useSignal(dialog);
  return (
    shown && (
      <ModalOverlay
        className="backdrop"
        isOpen
        isDismissable
        shouldCloseOnInteractOutside={mayDismiss}
        onOpenChange={shown.dismiss}
      >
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

/** A dialog's buttons: Cancel, and then those that go ahead. */
export function DialogFooter({ onCancel, children }: { onCancel(): void; children?: ReactNode }) {
  return (
    <footer>
      <Button look="quiet" onPress={() => onCancel()}>
        Cancel
      </Button>
      {children}
    </footer>
  );
}
