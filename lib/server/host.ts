import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { InputError } from "@/lib/formats/input-error";
import { packagePath } from "@/lib/installation/package-path";
import type { DatabaseLocation } from "./database/database";
import { loadDemonstrationOnce } from "./demonstration/demonstration-job";
import { EncodedResponse } from "./http/encoded-response";
import { isLoopback, objectionTo } from "./http/guards";
import { provideServices } from "./http/host-services";
import { openBackend } from "./open-backend";
import { createServices } from "./services";

export interface HostSettings extends DatabaseLocation {
  host: string;
  port: number;
  demonstration: boolean;
}

/** Long enough for the largest upload on a poor line. */
const REQUEST_TIMEOUT_MS = 3_600_000;

function refuse(response: ServerResponse, status: number, error: string): void {
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify({ error }));
}

async function preparePages(): Promise<RequestListener> {
  Object.assign(process.env, { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" });
  const { default: next } = await import("next");
  const pages = next({ dev: false, dir: packagePath(), quiet: true });
  await pages.prepare();
  const handle = pages.getRequestHandler();
  return (request, response) => handle(request, response);
}

/** The host owns the database, the queue and the tile cache, and runs Next as its page and route layer. */
export async function startHost(settings: HostSettings): Promise<{ url: string; stop(): Promise<void> }> {
  const { host, port } = settings;
  if (!isLoopback(host))
    throw new InputError(`There are no accounts yet, so the server listens on loopback only, not on ${host}.`);

  let answer: RequestListener = (_, response) => refuse(response, 503, "The server is starting.");
  const server = createServer(
    { requestTimeout: REQUEST_TIMEOUT_MS, ServerResponse: EncodedResponse },
    (request, response) => {
      const objection = objectionTo(request);
      if (objection) refuse(response, 403, objection);
      else answer(request, response);
    },
  );
  const backend = await openBackend(settings);
  const stop = async (): Promise<void> => {
    server.close().closeAllConnections();
    await backend.close();
  };

  try {
    await once(server.listen(port, host), "listening").catch((error: NodeJS.ErrnoException) => {
      throw new InputError(`Cannot listen on ${host} port ${port} (${error.code}). Choose another --port.`);
    });
    provideServices(createServices(backend));
    [answer] = await Promise.all([preparePages(), settings.demonstration && loadDemonstrationOnce(backend)]);
  } catch (error) {
    await stop();
    throw error;
  }
  const { address, family, port: actualPort } = server.address() as AddressInfo;
  return { url: `http://${family === "IPv6" ? `[${address}]` : address}:${actualPort}`, stop };
}
