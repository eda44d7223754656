import type { RunSummary } from "../history/run.ts";

/** A run finds its file by name and content, which stay the same through a move, a new name, an undo and a redo. */
export const contentOf = ({ file, fingerprint }: RunSummary): string => `${fingerprint} ${file}`;
