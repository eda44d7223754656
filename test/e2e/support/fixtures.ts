import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { openWorkbench, type Workbench } from "../../../cli/serve/open.ts";
import { dist } from "./dist.ts";

interface Fixtures {
  /** The built window to serve. */
  appFolder: string;
  /** As in `assay open FILE`. Go to `workbench.url` to have it handed over. */
  handedFile: string | undefined;
  workbench: Workbench;
  /** Outside requests, policy violations and uncaught errors. The test fails if any are left at its end. */
  faults: string[];
}

/** Each test gets the production server on a port of its own, so `page.goto("/")` opens an empty workspace. */
export const test = base.extend<Fixtures>({
  appFolder: [join(dist, "renderer"), { option: true }],
  handedFile: [undefined, { option: true }],

  async workbench({ appFolder, handedFile }, use) {
    const workbench = await openWorkbench({ appFolder, file: handedFile, port: 0, launch: false });
    await use(workbench);
    await workbench.close();
  },

  baseURL: ({ workbench }, use) => use(workbench.origin),

  faults: [
    async ({ context, workbench }, use) => {
      const faults: string[] = [];
      await context.route(
        (url) => url.protocol !== "file:" && url.origin !== workbench.origin,
        (route) => {
          faults.push(`Outside request: ${route.request().url()}`);
          return route.abort();
        },
      );
      context.on("weberror", (error) => faults.push(`Uncaught: ${error.error().stack}`));
      // The console reports the worker's violations; the event, those that the page catches.
      context.on("console", (message) => {
        if (message.text().includes("Content Security Policy")) faults.push(`Policy: ${message.text()}`);
      });
      await context.exposeFunction("reportViolation", (what: string) => faults.push(`Policy: ${what}`));
      await context.addInitScript(`addEventListener("securitypolicyviolation", (event) =>
        reportViolation(event.violatedDirective + " refused " + event.blockedURI + " in " + event.sourceFile))`);
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };
