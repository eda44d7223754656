import { FileDown } from "lucide-react";
import { useEffect, useState } from "react";
import { dropOf } from "../../platform/files.ts";
import { platform } from "../../platform/index.ts";
import { attempt } from "../../state/notices.ts";
import { checkDrop } from "./intake.tsx";

const carriesFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes("Files") ?? false;

/** Takes files that are dropped anywhere in the window, or handed over by the system. */
export function DropTarget() {
  const [isOver, setIsOver] = useState(false);

  useEffect(() => platform.onFiles((files) => attempt(async () => checkDrop({ files: await files }))), []);

  useEffect(() => {
    const listening = new AbortController();
    const listen = (type: "dragover" | "dragleave" | "drop", react: (event: DragEvent) => void) =>
      addEventListener(type, (event) => carriesFiles(event) && react(event), listening);
    listen("dragover", (event) => {
      event.preventDefault();
      setIsOver(true);
    });
    listen("dragleave", ({ relatedTarget }) => setIsOver(relatedTarget !== null));
    listen("drop", (event) => {
      event.preventDefault();
      setIsOver(false);
      for (const file of event.dataTransfer?.files ?? []) platform.noteDropped(file);
      // The items can be read only during the event.
      const reading = dropOf([...(event.dataTransfer?.items ?? [])]);
      void attempt(async () => checkDrop(await reading));
    });
    return () => listening.abort();
  }, []);

  return (
    isOver && (
      <div className="drop-target" aria-hidden>
        <FileDown size={28} />
        Drop to check
      </div>
    )
  );
}
