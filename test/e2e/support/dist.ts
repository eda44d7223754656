import { resolve } from "node:path";

export const repository = resolve(import.meta.dirname, "../../..");

/** Where `vite build` wrote the app. */
export const dist = resolve(repository, process.env.ASSAY_DIST ?? "dist");
