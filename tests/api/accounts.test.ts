import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { ADMIN_EMAIL, addUser, PASSWORD, redeem, signedInBy, signIn, tokenOf } from "../support/accounts";
import { Api } from "../support/api";
import { startServer, type TestServer } from "../support/server";

let server: TestServer;
let stranger: Api;
beforeAll(async () => {
  server = await startServer({ flags: ["--trust-proxy", "127.0.0.1"] });
  stranger = new Api(server.url);
});
afterAll(() => server.stop());

const status = async (api: Api, method = "GET", path = "/api/account", body?: unknown) =>
  (await api.fetch(method, path, body)).status;
const invite = (email: string, role = "viewer", by = server.api) =>
  by.call("POST", "/api/invitations", { email, role });
const bearer = (token: string) => new Api(server.url, { Authorization: `Bearer ${token}` });
const makeToken = (owner: Api, role: string) => owner.call("POST", "/api/account/tokens", { name: "Script", role });

describe("an invitation", () => {
  test("makes one account, with the address and role that the admin chose", async () => {
    const { url } = await invite(" Guest@Example.org ", "analyst");
    const wishes = { email: "other@example.org", role: "admin" };
    const answers = await Promise.all([1, 2, 3].map(() => redeem(server.url, url, wishes)));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 410, 410]);
    const guest = await signIn(server.url, "GUEST@example.org");
    expect(await guest.get("/api/account")).toMatchObject({ email: "guest@example.org", role: "analyst" });
    await expect(invite("guest@example.org")).rejects.toThrow("has an account already");
  });

  test("outlives a password that is too short, or a missing name", async () => {
    const { url } = await invite("careless@example.org");
    expect((await redeem(server.url, url, { password: "elevenchars" })).status).toBe(400);
    expect((await redeem(server.url, url, { name: undefined })).status).toBe(400);
    expect((await redeem(server.url, url)).status).toBe(200);
  });

  test("dies when it is withdrawn, replaced, or its admin is demoted", async () => {
    const withdrawn = await invite("withdrawn@example.org");
    await server.api.call("DELETE", `/api/invitations/${withdrawn.id}`);
    const replaced = await invite("twice@example.org", "admin");
    await invite("twice@example.org");
    const former = await addUser(server.api, "admin");
    const orphan = await invite("orphan@example.org", "admin", former.api);
    await server.api.call("PATCH", `/api/users/${former.id}`, { role: "analyst" });
    for (const { url } of [withdrawn, replaced, orphan]) expect((await redeem(server.url, url)).status).toBe(410);
    expect(await server.api.get("/api/invitations")).toMatchObject([{ email: "twice@example.org", role: "viewer" }]);
  });

  test("is the only way in: the library's own endpoints are not served", async () => {
    const body = { email: "walk-in@example.org", password: PASSWORD, name: "Walk-in" };
    for (const path of ["sign-up/email", "sign-in/email"])
      expect(await status(stranger, "POST", `/api/auth/${path}`, body)).toBe(404);
  });
});

describe("a user", () => {
  test("gets a cookie that scripts and other sites cannot use, and loses it by signing out", async () => {
    const response = await stranger.fetch("POST", "/api/session", { email: ADMIN_EMAIL, password: PASSWORD });
    for (const cookie of response.headers.getSetCookie()) expect(cookie).toMatch(/HttpOnly; SameSite=(Lax|Strict)/);
    expect(Object.keys(await response.clone().json())).toEqual(["id", "name", "email", "role"]);
    const api = await signedInBy(server.url, response);
    await api.call("DELETE", "/api/session");
    expect(await status(api)).toBe(401);
  });

  test("is held to a new role, and to removal, from the next request on, tokens included", async () => {
    const { id, api } = await addUser(server.api, "analyst");
    const clients = [api, bearer((await makeToken(api, "analyst")).token)];
    const tries = () => Promise.all(clients.map((client) => status(client, "POST", "/api/events", { name: "Drill" })));
    expect(await tries()).toEqual([200, 200]);
    await server.api.call("PATCH", `/api/users/${id}`, { role: "viewer" });
    expect(await tries()).toEqual([403, 403]);
    await server.api.call("DELETE", `/api/users/${id}`);
    expect(await tries()).toEqual([401, 401]);
  });

  test("who is the last admin stays one, even when two step down at once", async () => {
    const first = { ...(await server.api.get("/api/account")), api: server.api };
    const stepDown = ({ api, id }) => status(api, "PATCH", `/api/users/${id}`, { role: "viewer" });
    expect([await stepDown(first), await status(first.api, "DELETE", `/api/users/${first.id}`)]).toEqual([409, 409]);

    const second = await addUser(server.api, "admin");
    const outcomes = await Promise.all([first, second].map(stepDown));
    if (outcomes[0] === 200) await second.api.call("PATCH", `/api/users/${first.id}`, { role: "admin" });
    expect(outcomes.sort()).toEqual([200, 409]);
  });

  test("changes a password by knowing the old one, which signs other browsers out", async () => {
    const { email, api } = await addUser(server.api, "viewer");
    const elsewhere = await signIn(server.url, email);
    const newPassword = "çok gizli yeni şifre";
    const change = (currentPassword: string) =>
      api.fetch("PUT", "/api/account/password", { currentPassword, newPassword });
    expect((await change("not the password")).status).toBe(422);
    const here = await signedInBy(server.url, await change(PASSWORD));
    expect([await status(here), await status(elsewhere)]).toEqual([200, 401]);
    await expect(signIn(server.url, email)).rejects.toThrow("401");
    expect(await status(await signIn(server.url, email, newPassword))).toBe(200);
  });

  test("who uses an admin's reset link keeps their role, and loses old sessions and tokens", async () => {
    const { id, api } = await addUser(server.api, "analyst");
    const script = bearer((await makeToken(api, "viewer")).token);
    const { url } = await server.api.call("POST", `/api/users/${id}/reset-link`);
    const fresh = await signedInBy(server.url, await redeem(server.url, url, { password: "another long password" }));
    expect(await fresh.get("/api/account")).toMatchObject({ id, role: "analyst" });
    expect([await status(api), await status(script)]).toEqual([401, 401]);
  });
});

describe("an API token", () => {
  test("is told from a proxy's own, which leaves the session in force", async () => {
    expect(await status(new Api(server.url, { ...server.api.headers, Authorization: "Bearer of-the-proxy" }))).toBe(
      200,
    );
  });

  test("is shown once, may be weaker than its owner but not stronger, and is revoked by its owner alone", async () => {
    const owner = await server.apiAs("analyst");
    await expect(makeToken(owner, "admin")).rejects.toThrow("403");
    const { id, token } = await makeToken(owner, "viewer");
    expect(await bearer(token).get("/api/account")).toMatchObject({ role: "viewer" });
    const listed = await owner.get("/api/account/tokens");
    expect(listed).toEqual([{ id, name: "Script", role: "viewer", expiresAt: null, lastUsedAt: expect.any(String) }]);
    await expect(makeToken(bearer(token), "viewer")).rejects.toThrow("403");

    expect(await status(await server.apiAs("viewer"), "DELETE", `/api/account/tokens/${id}`)).toBe(404);
    await owner.call("DELETE", `/api/account/tokens/${id}`);
    expect(await status(bearer(token))).toBe(401);
  });
});

describe("wrong passwords", () => {
  const guess = (address: string, email: string, password = "wrong", headers = {}) =>
    status(new Api(server.url, { ...headers, "X-Forwarded-For": address }), "POST", "/api/session", {
      email,
      password,
    });
  const count = (statuses: number[], wanted: number) => statuses.filter((status) => status === wanted).length;

  test("stop after five from one address, however many come at once, while the user signs in from another", async () => {
    const { email } = await addUser(server.api, "viewer");
    // The client wrote the first address, and the proxy the second.
    const statuses = await Promise.all(
      Array.from({ length: 40 }, (_, n) => guess(`198.51.100.${n}, 192.0.2.1`, email)),
    );
    expect([count(statuses, 401), count(statuses, 429)]).toEqual([5, 35]);
    expect(await guess("192.0.2.1", email, PASSWORD)).toBe(429);
    expect(await guess("192.0.2.2", email, PASSWORD)).toBe(200);
  });

  test("from many addresses close an account to strangers, but not to a browser that has signed in to it", async () => {
    const { email, api } = await addUser(server.api, "viewer");
    const statuses = await Promise.all(Array.from({ length: 28 }, (_, n) => guess(`203.0.113.${n}`, email)));
    expect([count(statuses, 401), count(statuses, 429)]).toEqual([25, 3]);
    expect(await guess("203.0.113.99", email, PASSWORD, server.api.headers)).toBe(429);
    expect(await guess("203.0.113.99", email, PASSWORD, api.headers)).toBe(200);
  });
});

describe("the audit log", () => {
  test("holds changes, refusals, sign-ins and downloads, and no reading", async () => {
    const { email, api } = await addUser(server.api, "analyst");
    await expect(signIn(server.url, email, "wrong")).rejects.toThrow("401");
    const eventId = await bearer((await makeToken(api, "analyst")).token).createEvent("Audited");
    const { path } = await api.send(eventId, ["şehir.csv", "lon,lat\n37,37\n"]);
    await api.event(eventId);
    await (await api.fetch("GET", `${path}/files/original`)).text();
    await api.fetch("DELETE", `/api/events/${eventId}`);
    const { entries } = await server.api.get(`/api/audit?actor=${email}`);
    expect(entries.reverse()).toMatchObject([
      { request: "POST /api/one-time-links/redeem", status: 200, address: "127.0.0.1" },
      { action: "Sign in", status: 401 },
      { action: "Make an API token", details: { name: "Script", role: "analyst" } },
      { request: "POST /api/events", details: { name: "Audited", apiToken: "Script" } },
      { request: `POST /api/events/${eventId}/uploads`, details: { name: "şehir.csv" } },
      { request: `GET ${path}/files/original`, details: { file: "şehir.csv" } },
      { request: `DELETE /api/events/${eventId}`, status: 403 },
    ]);
  });

  test("is read whole page by page, and neither it nor the server's log holds a secret", async () => {
    const { token } = await makeToken(server.api, "admin");
    const { url } = await invite("secretive@example.org", "viewer", bearer(token));
    await redeem(server.url, url);
    const { path } = await server.api.call("POST", `/api/events/${await server.api.createEvent()}/links`, {
      label: "Press",
    });
    for (const visited of [path, `${path}/missing`, `${path}%E0%A4%A`, `/api${path}`, `/api${path}/maps/%ZZ/shocks`])
      await (await stranger.fetch("GET", visited)).text();

    const entries = [];
    for (let next = 2 ** 30; next; ) {
      const page = await server.api.get(`/api/audit?before=${next}`);
      entries.push(...page.entries);
      next = page.next;
    }
    expect(entries.map(({ id }) => id)).toEqual(entries.map((_, index) => entries.length - index));
    const cookies = server.api.headers.Cookie.split("; ").map((cookie) => cookie.split(/[=.]/)[2]);
    for (const secret of [token, tokenOf(url), path.split("/").pop(), PASSWORD, ...cookies])
      expect(JSON.stringify(entries) + server.output()).not.toContain(secret);
  });
});
