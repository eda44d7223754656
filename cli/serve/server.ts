import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { pipeline } from "node:stream/promises";
import type { Site } from "./site.ts";

const LOOPBACK = "127.0.0.1";

export interface Server {
  origin: string;
  close(): Promise<void>;
}

/** Serves the site to this machine only. Port 0 picks a free one. */
export async function serve(site: Site, port: number): Promise<Server> {
  const server = createServer().listen(port, LOOPBACK);
  await once(server, "listening");
  const { origin, host } = new URL(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}`);

  async function answer({ headers, method = "", url = "" }: IncomingMessage): Promise<Response> {
    // Any other name may be a web page's own, rebound to this machine to read the answers.
    if (headers.host !== host) return new Response(`Assay is at ${origin}/`, { status: 403 });
    return site.respond(method, url.split("?")[0]);
  }

  server.on("request", async (request, reply) => {
    // A browser that leaves in mid-answer is no reason to stop serving.
    await send(await answer(request), reply).catch(() => reply.destroy());
  });

  return {
    origin,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

async function send({ status, headers, body }: Response, reply: ServerResponse): Promise<void> {
  headers.forEach((value, name) => {
    reply.setHeader(name, value);
  });
  await pipeline(body ?? [], reply.writeHead(status));
}
