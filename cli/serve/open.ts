import { access, constants, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import open from "open";
import { HANDED_FILE_FRAGMENT } from "../../renderer/platform/host.ts";
import { UserError } from "../../shared/basics/errors.ts";
import { DEFAULT_PORT } from "./port.ts";
import { type Server, serve } from "./server.ts";
import { Site } from "./site.ts";

const HIGHEST_PORT = 65535;

interface Options {
  /** A file to check as soon as the page has loaded. */
  file?: string;
  port?: number;
  /** Whether to open the default browser. */
  launch: boolean;
  /** The built window. By default, the one beside the built command line. */
  appFolder?: string;
}

export interface Workbench extends Server {
  /** The address to show and open. It holds the key to the file, if one was given. */
  url: string;
}

/** Serves the workbench on loopback until it is closed or the process ends. */
export async function openWorkbench({
  file,
  port = DEFAULT_PORT,
  launch,
  appFolder = fileURLToPath(new URL("../renderer", import.meta.url)),
}: Options): Promise<Workbench> {
  if (file !== undefined) await requireReadable(file);
  const site = new Site(appFolder);
  const server = await listen(site, port);
  const fragment = file === undefined ? "" : HANDED_FILE_FRAGMENT + site.offer(resolve(file));
  const url = `${server.origin}/${fragment}`;
  // Without a browser to open, the address that the caller prints still works.
  if (launch) await open(url).catch(() => undefined);
  return { ...server, url };
}

async function requireReadable(file: string): Promise<void> {
  const found = await stat(file).catch(() => undefined);
  if (!found) throw new UserError(`There is no file at ${file}.`);
  if (!found.isFile()) throw new UserError(`${file} is not a file.`);
  await access(file, constants.R_OK).catch(() => {
    throw new UserError(`You don't have permission to read ${file}.`);
  });
}

async function listen(site: Site, port: number): Promise<Server> {
  if (!Number.isInteger(port) || port < 0 || port > HIGHEST_PORT) {
    throw new UserError(`The port must be a whole number from 0 to ${HIGHEST_PORT}.`);
  }
  return serve(site, port).catch((error: NodeJS.ErrnoException) => {
    if (error.code === "EACCES") throw new UserError(`You don't have permission to use port ${port}.`);
    if (error.code !== "EADDRINUSE") throw error;
    throw new UserError(
      `Port ${port} is in use. If Assay is already running, it is at http://127.0.0.1:${port}/. ` +
        "You can choose another port with --port, but the browser keeps a separate history for each.",
    );
  });
}
