import { randomBytes, randomUUID } from "node:crypto";
import { open, readFile } from "node:fs/promises";
import { basename, join, sep } from "node:path";
import { Readable } from "node:stream";
import { assetHeaders, dataHeaders, NONCE_PLACEHOLDER, pageHeaders } from "../../renderer/policy.ts";

/**
 * Everything the page can fetch: the built app, and the files that the user chose.
 * It uses nothing of Electron, so the loopback server serves the very same site.
 */
export class Site {
  readonly #folder: string;
  readonly #offers = new Map<string, string>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Returns an unguessable address at which the file can be fetched, once. */
  offer(file: string): string {
    const token = randomUUID();
    this.#offers.set(token, file);
    return `/file/${token}/${encodeURIComponent(basename(file))}`;
  }

  async respond(method: string, path: string): Promise<Response> {
    if (method !== "GET") return new Response(null, { status: 405, headers: { Allow: "GET" } });
    const response = await this.#find(path).catch(() => undefined);
    return response ?? new Response("Not found", { status: 404 });
  }

  #find(path: string): Promise<Response | undefined> {
    if (path === "/" || path === "/index.html") return this.#page();
    const [, folder, token] = path.split("/");
    return folder === "file" ? this.#offered(token) : this.#asset(path);
  }

  async #page(): Promise<Response> {
    const nonce = randomBytes(16).toString("base64");
    const html = await readFile(join(this.#folder, "index.html"), "utf8");
    return new Response(html.replaceAll(NONCE_PLACEHOLDER, nonce), { headers: pageHeaders(nonce) });
  }

  async #asset(path: string): Promise<Response | undefined> {
    const file = join(this.#folder, decodeURIComponent(path));
    if (!file.startsWith(join(this.#folder, sep))) return undefined;
    return new Response(await readFile(file), { headers: assetHeaders(path) });
  }

  async #offered(token: string): Promise<Response | undefined> {
    const file = this.#offers.get(token);
    if (!file) return undefined;
    this.#offers.delete(token);
    const handle = await open(file);
    const { mtime } = await handle.stat();
    const body = Readable.toWeb(handle.createReadStream()) as ReadableStream;
    return new Response(body, { headers: { ...dataHeaders(), "Last-Modified": mtime.toUTCString() } });
  }
}
