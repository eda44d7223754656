import { Check, Copy, Download } from "lucide-react";
import { useState } from "react";
import { messageOf } from "../../../shared/basics/errors.ts";
import { Button } from "../../ui/Button.tsx";
import { Dialog } from "../../ui/Dialog.tsx";
import { Banner } from "../../ui/messages.tsx";
import "./letter.css";

interface Props {
  draft: string;
  /** The message as Assay would write it now. */
  fresh: string;
  /** The draft was made from other findings. */
  isStale: boolean;
  /** Some rows are to be corrected, and the run's file is not at hand. */
  lacksRows: boolean;
  onEdit(text: string): void;
  onCopied(text: string): void;
  onStartAfresh(): void;
  saveRows?(): Promise<void>;
  close(): void;
}

export function LetterDialog({
  draft,
  fresh,
  isStale,
  lacksRows,
  onEdit,
  onCopied,
  onStartAfresh,
  saveRows,
  close,
}: Props) {
  const [text, setText] = useState(draft);
  const [isOutdated, setIsOutdated] = useState(isStale);
  const [copied, setCopied] = useState<string>();
  // The window's own banner would be behind the dialog.
  const [failure, setFailure] = useState<string>();
  const tell = (work: Promise<void>) =>
    work.then(
      () => setFailure(undefined),
      (error) => setFailure(messageOf(error)),
    );
  async function copy() {
    await navigator.clipboard.writeText(text);
    setCopied(text);
    onCopied(text);
  }
  function startAfresh() {
    onStartAfresh();
    setText(fresh);
    setIsOutdated(false);
  }
  return (
    <Dialog title="Write to the sender">
      {isOutdated && (
        <Banner isWarning text="The findings have changed since you edited this message.">
          <Button onPress={startAfresh}>Discard and start afresh</Button>
        </Banner>
      )}
      <textarea
        className="letter wide-dialog"
        aria-label="Message"
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          onEdit(target.value);
        }}
      />
      {lacksRows && (
        <p className="muted">
          Not all of this run's rows are at hand, so there is no workbook of them. Locate its file in the Data
          tab.
        </p>
      )}
      {failure && (
        <p className="fail" role="alert">
          {failure}
        </p>
      )}
      <footer>
        <Button look="quiet" onPress={() => close()}>
          Close
        </Button>
        {saveRows && (
          <Button icon={Download} onPress={() => tell(saveRows())}>
            Save the rows
          </Button>
        )}
        <Button look="primary" icon={copied === text ? Check : Copy} onPress={() => tell(copy())}>
          {copied === text ? "Copied" : "Copy"}
        </Button>
      </footer>
    </Dialog>
  );
}
