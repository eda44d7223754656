import { FileDown } from "lucide-react";
import { useEffect, useState } from "react";
import { platform } from "../../platform/index.ts";
import { attempt } from "../../state/notices.ts";
import { checkFiles } from "./intake.tsx";

const carriesFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes("Files") ?? false;

/** Takes files that are dropped anywhere in the window, or handed over by the system. */
export function DropTarget() {
  const [isOver, setIsOver] = useState(false);

  useEffect(() => platform.onFiles((files) => attempt(async () => checkFiles(await files))), []);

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
      const files = [...(event.dataTransfer?.files ?? [])];
      for (const file of files) platform.noteDropped(file);
      void checkFiles(files);
    });
    return () => listening.abort();
  }, []);

  return (
    isOver && (
      <div className="drop-target">
        <FileDown size={28} />
        Drop to check
      </div>
    )
  );
}
