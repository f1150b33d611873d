import { once } from "node:events";
import { createServer, request } from "node:http";
import { addUser } from "./accounts";
import { Api } from "./api";
import { startWorker } from "./processes";
import { createStorage, startServer, type TestServer } from "./server";

/** Two servers and two workers on one Postgres database, behind a proxy that takes the servers in turn. */
export async function startCluster(): Promise<TestServer> {
  const storage = await createStorage();
  const servers = [await startServer({ storage }), await startServer({ storage })];
  const workers = await Promise.all([startWorker(storage), startWorker(storage)]);
  let turn = 0;
  const proxy = createServer((asked, answer) => {
    const passed = request(
      servers[turn++ % 2].url + asked.url,
      { method: asked.method, headers: asked.headers, agent: false },
      (response) => {
        response.pipe(answer.writeHead(response.statusCode ?? 502, response.headers));
      },
    );
    asked.pipe(passed.on("error", () => answer.destroy()));
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${proxy.address().port}`;
  const api = new Api(url, servers[0].api.headers);
  return {
    ...servers[0],
    url,
    api,
    apiAs: async (who) => (who === "signed-out" ? new Api(url) : who === "admin" ? api : (await addUser(api, who)).api),
    async stop() {
      proxy.close().closeAllConnections();
      await Promise.all([...servers, ...workers].map((member) => member.stop()));
      await storage.remove();
    },
  };
}
