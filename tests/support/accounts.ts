import { randomUUID } from "node:crypto";
import type { Role, User } from "@/lib/server/accounts/roles";
import { Api } from "./api";

export const PASSWORD = "a password for tests";
export const ADMIN_EMAIL = "admin@example.org";

export const tokenOf = (link: string) => new URL(link).hash.slice(1);

/** A client with the cookies that this answer set. */
export async function signedInBy(url: string, response: Response) {
  if (!response.ok) throw new Error(`Signing in failed: ${response.status} ${await response.text()}`);
  const cookies = response.headers.getSetCookie().map((cookie) => cookie.split(";")[0]);
  return new Api(url, { Cookie: cookies.join("; ") });
}

export async function signIn(url: string, email: string, password = PASSWORD) {
  return signedInBy(url, await new Api(url).fetch("POST", "/api/session", { email, password }));
}

export function redeem(url: string, link: string, fields: object = {}) {
  const body = { token: tokenOf(link), name: "Test user", password: PASSWORD, ...fields };
  return new Api(url).fetch("POST", "/api/one-time-links/redeem", body);
}

/** Uses the set-up link if there is one. Another server on the same storage may be quicker. */
export async function signInAsAdmin(url: string, setUpLink: string | undefined) {
  const response = setUpLink && (await redeem(url, setUpLink, { email: ADMIN_EMAIL, name: "Test admin" }));
  return response && response.status !== 410 ? signedInBy(url, response) : signIn(url, ADMIN_EMAIL);
}

/** A new account, signed in. */
export async function addUser(admin: Api, role: Role): Promise<User & { api: Api }> {
  const email = `${role}-${randomUUID().slice(0, 8)}@example.org`;
  const { url: link } = await admin.call("POST", "/api/invitations", { email, role });
  const response = await redeem(admin.url, link, { name: `Test ${role}` });
  return { api: await signedInBy(admin.url, response), ...(await response.json()) };
}
