import "./no-eval.ts";
import "@fontsource/ibm-plex-sans/400.css";
import "@fontsource/ibm-plex-sans/600.css";
import "@fontsource/ibm-plex-mono/400.css";
import "./ui/base.css";
import { createRoot } from "react-dom/client";
import { App } from "./features/shell/App.tsx";
import { tellOfUnfinishedJob } from "./state/jobs.ts";

tellOfUnfinishedJob();
createRoot(document.getElementById("root") as HTMLElement).render(<App />);
