import { readdirSync, readFileSync } from "node:fs";
import { Validator } from "@seriousme/openapi-schema-validator";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { packagePath } from "@/lib/installation/package-path";
import { addUser } from "../support/accounts";
import { Api } from "../support/api";
import { scratchFolder } from "../support/command-line";
import { type Endpoint, endpointsOnDisk, filled, pagesOnDisk } from "../support/routes";
import { startServer, type TestServer } from "../support/server";
import { simulatedFiles } from "../support/simulated";

/** Written out here, and not taken from the code under test. */
const ADMITTED = { viewer: ["viewer", "analyst", "admin"], analyst: ["analyst", "admin"], admin: ["admin"] };

/** Every route that anyone may call, and every changing one that is open to less than an analyst. */
const EXCEPTIONS = {
  "GET /api/health": "A load balancer asks it, and it tells nothing of any event",
  "GET /api/openapi.json": "It describes the program, and holds no data",
  "GET /api/basemap": "Public pages draw it, and it tells nothing of any event",
  "GET /api/basemap/tiles/{z}/{x}/{y}": "The same",
  "POST /api/session": "Signing in",
  "POST /api/one-time-links/describe": "Needs a link's secret, and only reads",
  "POST /api/one-time-links/redeem": "Needs a link's secret",
  "DELETE /api/session": "Ends only the caller's own session",
  "PUT /api/account/password": "Changes only the caller's own password",
  "POST /api/account/tokens": "A token has at most its owner's role",
  "DELETE /api/account/tokens/{tokenId}": "Only the caller's own tokens",
};

const endpoints = await endpointsOnDisk();
const guarded = endpoints.filter(({ spec }) => spec?.access !== "anyone" && spec?.access !== "link");
const linked = endpoints.filter(({ spec }) => spec?.access === "link");
const names = (some: Endpoint[]) => some.map(({ name }) => name).sort();

const scratch = scratchFolder();
let server: TestServer;
let own: Record<string, string>;
let other: Record<string, string>;

async function sharedEvent(eventId: string) {
  const { path } = await server.api.call("POST", `/api/events/${eventId}/links`, { label: "Press" });
  return { eventId, mapId: (await server.api.event(eventId)).map?.id, token: path.split("/").pop() };
}

beforeAll(async () => {
  server = await startServer();
  const files = await simulatedFiles(scratch.path("files"), 1000);
  own = await sharedEvent(await server.api.loadSimulated(files, "Own"));
  const otherId = await server.api.createEvent("Other");
  await server.api.import(otherId, files.inventory.path);
  other = await sharedEvent((await server.api.settled(otherId)).id);
});
afterAll(async () => {
  await server.stop();
  scratch.remove();
});

/** The body is not JSON, so a refusal by role proves that the role was checked first, and an admitted call does little. */
async function statusOf(api: Api, { method, template }: Endpoint, values = {}, query = "") {
  const response = await api.fetch(
    method,
    filled(template, values) + query,
    method === "GET" ? undefined : new Blob(["{"]),
  );
  await response.arrayBuffer();
  return response.status;
}

async function outcomes(api: Api, some: Endpoint[], values = {}, query = "") {
  const result = {};
  for (const endpoint of some) {
    const status = await statusOf(api, endpoint, values, query);
    result[endpoint.name] = [200, 400, 404, 409, 422].includes(status) ? "admitted" : status;
  }
  return result;
}

const expected = (some: Endpoint[], outcome: (endpoint: Endpoint) => unknown) =>
  Object.fromEntries(some.map((endpoint) => [endpoint.name, outcome(endpoint)]));

describe("the rules", () => {
  test("every handler on disk is built with route() and names who may call it", () => {
    expect(names(endpoints)).toContain("DELETE /api/events/{eventId}");
    const rules = ["anyone", "link", ...Object.keys(ADMITTED)];
    expect(names(endpoints.filter(({ spec }) => !rules.includes(spec?.access)))).toEqual([]);
  });

  test("nothing is open to anyone, and no change to a viewer or a link, without a listed reason", () => {
    const unusual = endpoints.filter(
      ({ method, spec }) =>
        spec?.access === "anyone" || (method !== "GET" && ["link", "viewer"].includes(spec?.access)),
    );
    expect(names(unusual)).toEqual(Object.keys(EXCEPTIONS).sort());
  });

  test("the routes of public links are exactly those under /api/public/{token}", () => {
    expect(names(linked)).toEqual(
      names(endpoints.filter(({ template }) => template.startsWith("/api/public/{token}"))),
    );
  });

  test("only admins reach users, invitations and the audit log", () => {
    const administration = endpoints.filter(({ template }) => /^\/api\/(users|invitations|audit)/.test(template));
    expect(new Set(administration.map(({ spec }) => spec?.access))).toEqual(new Set(["admin"]));
  });

  test("no server action offers a way round the routes", () => {
    const sources = ["app", "components"]
      .flatMap((folder) =>
        readdirSync(packagePath(folder), { recursive: true }).map((file) => packagePath(folder, file)),
      )
      .filter((file) => /\.tsx?$/.test(file));
    expect(sources.filter((file) => /["']use server["']/.test(readFileSync(file, "utf8")))).toEqual([]);
  });
});

describe("every route", () => {
  test.each(["viewer", "analyst", "admin"])(
    "admits or refuses a signed-in %s, and that role's API token",
    async (role) => {
      const { api } = await addUser(server.api, role);
      const { token } = await api.call("POST", "/api/account/tokens", { name: "Script", role });
      const byRole = ({ spec }: Endpoint) => (ADMITTED[spec?.access]?.includes(role) ? "admitted" : 403);
      expect(await outcomes(new Api(server.url, { Authorization: `Bearer ${token}` }), guarded)).toEqual(
        expected(guarded, (endpoint) => (endpoint.spec?.refusesApiTokens ? 403 : byRole(endpoint))),
      );
      const signOutLast = guarded.toSorted(
        (a, b) => +(a.name === "DELETE /api/session") - +(b.name === "DELETE /api/session"),
      );
      expect(await outcomes(api, signOutLast)).toEqual(expected(guarded, byRole));
    },
  );

  test("that needs an account refuses someone signed out", async () => {
    expect(await outcomes(new Api(server.url), guarded, own)).toEqual(expected(guarded, () => 401));
  });

  test.each(["the same", "another"])("that needs an account refuses the public token of %s event", async (which) => {
    const { token } = which === "the same" ? own : other;
    const api = new Api(server.url, { Authorization: `Bearer ${token}` });
    expect(await outcomes(api, guarded, own, `?token=${token}`)).toEqual(expected(guarded, () => 401));
  });

  test("that is open to anyone needs no account", async () => {
    const open = endpoints.filter(({ spec }) => spec?.access === "anyone");
    expect(await outcomes(new Api(server.url), open)).toEqual(expected(open, () => "admitted"));
  });

  test("of a public link serves its own event, and nothing to another event's token or to an account", async () => {
    const stranger = new Api(server.url);
    const accounts = await Promise.all(Object.keys(ADMITTED).map(server.apiAs));
    expect(linked.length).toBeGreaterThan(1);
    for (const endpoint of linked) {
      const status = (api: Api, token: string) =>
        statusOf(api, endpoint, { ...own, name: "intensity", token }, "?text=a");
      expect(await status(stranger, own.token), endpoint.name).toBe(200);
      if (endpoint.template.includes("{mapId}")) expect(await status(stranger, other.token), endpoint.name).toBe(404);
      for (const api of [stranger, ...accounts]) expect(await status(api, "made-up"), endpoint.name).toBe(404);
    }
    expect((await stranger.get(`/api/public/${other.token}`)).name).toBe("Other");
  });
});

describe("every page", () => {
  const visit = (path: string, headers = {}) => fetch(server.url + path, { headers, redirect: "manual" });

  test.each([{}, { RSC: "1" }])("of the app sends someone signed out to sign in (%o)", async (headers) => {
    const pages = pagesOnDisk().filter(({ file }) => !/^(\(entrance\)|public)\//.test(file));
    expect(pages.map(({ template }) => template)).toContain("/");
    for (const { template } of pages) {
      const path = filled(template, own);
      const response = await visit(path, headers);
      const query = path === "/" ? "" : `?next=${encodeURIComponent(path)}`;
      expect([response.status, response.headers.get("location")]).toEqual([303, `/sign-in${query}`]);
    }
  });

  test("has a strict policy whose nonce is on each script, sends no Referer, and may be framed only if public", async () => {
    const nonces = new Set();
    const pages = pagesOnDisk().filter(({ template }) => template !== "/");
    for (const { file, template } of pages) {
      const response = await visit(filled(template, own), file.startsWith("(app)") ? server.api.headers : {});
      const policy = response.headers.get("content-security-policy");
      const [, nonce] = /script-src 'self' 'nonce-([^']+)';/.exec(policy);
      nonces.add(nonce);
      const scripts = (await response.text()).match(/<script[^>]*>/g);
      expect(
        scripts.filter((tag) => !tag.includes(`nonce="${nonce}"`)),
        template,
      ).toEqual([]);
      expect(policy).toMatch(/^default-src 'none';/);
      expect(policy.includes("frame-ancestors 'none'"), template).toBe(!template.startsWith("/public/"));
      expect(response.headers.has("x-frame-options"), template).toBe(!template.startsWith("/public/"));
      expect(response.headers.get("referrer-policy")).toBe("no-referrer");
      expect(response.headers.get("x-content-type-options")).toBe("nosniff");
    }
    expect(nonces.size).toBe(pages.length);
  });
});

describe("/api/openapi.json", () => {
  test("is valid OpenAPI 3.1 to an independent validator", async () => {
    const validator = new Validator();
    expect(await validator.validate(await new Api(server.url).get("/api/openapi.json"))).toEqual({ valid: true });
    expect(validator.version).toBe("3.1");
    expect(() => validator.resolveRefs()).not.toThrow();
  });

  test("describes each route on disk, with each part of its path", async () => {
    const { paths } = await server.api.get("/api/openapi.json");
    const operations = Object.values(paths).flatMap(Object.values);
    expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(endpoints.length);
    for (const { name, method, template } of endpoints) {
      const inPath = paths[template][method.toLowerCase()].parameters.filter((parameter) => parameter.in === "path");
      expect(inPath.map(({ name }) => `{${name}}`).sort(), name).toEqual((template.match(/\{\w+\}/g) ?? []).sort());
    }
  });

  test("takes its limits from the validators", async () => {
    const { paths } = await server.api.get("/api/openapi.json");
    expect(paths["/api/account/tokens"].post.requestBody.content["application/json"].schema).toMatchObject({
      required: ["name", "role"],
      properties: { role: { enum: ["viewer", "analyst", "admin"] }, days: { type: "integer", maximum: 3650 } },
    });
  });
});
