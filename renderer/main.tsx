import { createRoot } from "react-dom/client";

new Worker(new URL("./worker/main.ts", import.meta.url), { type: "module" });

createRoot(document.getElementById("root") as HTMLElement).render(<h1>Assay</h1>);
