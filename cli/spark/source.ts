import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { namesFile } from "../../shared/spark/open.ts";
import type { SparkSource } from "../../shared/spark/session.ts";
import { isLocal } from "../plan-file.ts";

/** A file or folder here, else a path or address for Spark to find, else a table. */
export function sourceOf(name: string, folder = "."): SparkSource {
  const path = resolve(folder, name);
  // Spark takes a path for a glob, and one without a scheme for the cluster's file system.
  if (isLocal(name) && existsSync(path)) return { path: `file:${path.replace(/[*?[\]{}\\]/g, "\\$&")}` };
  return /[/:]/.test(name) || namesFile(name) ? { path: name } : { table: name };
}
