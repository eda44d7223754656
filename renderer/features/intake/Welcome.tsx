import { FileSearch } from "lucide-react";
import { Button } from "../../ui/Button.tsx";
import { openFiles, trySample } from "./intake.tsx";
import "./intake.css";

export function Welcome() {
  return (
    <div className="welcome">
      <div className="welcome-zone">
        <FileSearch size={40} strokeWidth={1.25} />
        <h1>Drop a file to check it</h1>
        <p>Assay shows what is wrong with a table, why, and in which rows. There is nothing to set up.</p>
        <div className="row">
          <Button look="primary" onPress={openFiles}>
            Open file
          </Button>
          <Button onPress={trySample}>Try the sample</Button>
        </div>
        <small>
          CSV, Excel, OpenDocument, Parquet, JSON or SQLite. Drop a folder or a zip to check tables together.
        </small>
      </div>
      <p>Your file is never changed, and nothing leaves this computer.</p>
    </div>
  );
}
