import "./no-eval.ts";
import "@fontsource/ibm-plex-sans/400.css";
import "@fontsource/ibm-plex-sans/600.css";
import "@fontsource/ibm-plex-mono/400.css";
import "./ui/base.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { App } from "./features/shell/App.tsx";
import { bringDraftsBack, hasDrafts, putDraftsBy } from "./state/drafts.ts";
import { tellOfUnfinishedJob } from "./state/jobs.ts";
import { queryClient } from "./state/queries.ts";
import { unsaved } from "./state/saving.ts";

tellOfUnfinishedJob();
bringDraftsBack();
addEventListener("pagehide", putDraftsBy);
addEventListener("beforeunload", (event) => {
  if (hasDrafts() || unsaved.get().size > 0) event.preventDefault();
});
createRoot(document.getElementById("root") as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
