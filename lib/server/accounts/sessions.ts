import { createHmac, timingSafeEqual } from "node:crypto";
import { isAPIError } from "better-auth/api";
import { parseCookies } from "better-auth/cookies";
import type { Database } from "../database/database";
import { Refusal } from "../http/refusal";
import { createAuth, sharedSecret } from "./auth";
import { ownLimits, strangerLimits, withinLimits } from "./guess-limits";
import type { User } from "./roles";
import { hashOf, newSecret } from "./secrets";

const YEAR_S = 31_536_000;

/** What a route knows of a request, and the cookies that it will answer with. */
export interface Visit {
  headers: Headers;
  address: string;
  newCookies: string[];
}

export interface Credentials {
  email: string;
  password: string;
}

export interface Sessions {
  userOf(headers: Headers): Promise<User | null>;
  /** Keeps a session that is in use from running out. */
  renew(visit: Visit): Promise<void>;
  signIn(credentials: Credentials, visit: Visit): Promise<User>;
  /** With no limit on guesses: for someone who has just chosen this password. */
  admit(credentials: Credentials, visit: Visit): Promise<User>;
  signOut(visit: Visit): Promise<void>;
  changePassword(user: User, passwords: { currentPassword: string; newPassword: string }, visit: Visit): Promise<void>;
}

const asUser = ({ id, name, email, role }: User): User => ({ id, name, email, role });

/** Passes on the library's cookies, and puts its refusal of a password in our words. */
async function relay<Answer>(
  call: Promise<{ headers: Headers; response: Answer }>,
  { newCookies }: Visit,
  refusal?: Refusal,
): Promise<Answer> {
  const { headers, response } = await call.catch((error) => {
    throw refusal && isAPIError(error) && error.statusCode < 500 ? refusal : error;
  });
  newCookies.push(...headers.getSetCookie());
  return response;
}

export async function openSessions(database: Database, publicUrl: URL | undefined): Promise<Sessions> {
  const secret = await sharedSecret(database);
  const { api, $context } = createAuth(database, secret, publicUrl);

  // OWASP's "device cookie": it opens nothing, but shows that this browser once knew this account's password.
  const deviceCookie = (await $context).createAuthCookie("device");
  const devicePass = (email: string, device: string): string =>
    `${device}.${createHmac("sha256", secret).update(`device ${device} ${email}`).digest("base64url")}`;
  function knownDevice(email: string, headers: Headers): string | null {
    const pass = parseCookies(headers.get("cookie") ?? "").get(deviceCookie.name) ?? "";
    const [device] = pass.split(".");
    return timingSafeEqual(Buffer.from(hashOf(pass)), Buffer.from(hashOf(devicePass(email, device)))) ? device : null;
  }

  async function admit({ email, password }: Credentials, visit: Visit): Promise<User> {
    const { user } = await relay(
      api.signInEmail({ body: { email, password }, returnHeaders: true }),
      visit,
      new Refusal(401, "The e-mail address or the password is wrong."),
    );
    const attributes = `Path=/api/session; Max-Age=${YEAR_S}; HttpOnly; SameSite=Strict`;
    visit.newCookies.push(
      `${deviceCookie.name}=${devicePass(email, newSecret())}; ${attributes}${deviceCookie.attributes.secure ? "; Secure" : ""}`,
    );
    return asUser(user);
  }

  return {
    admit,
    async userOf(headers) {
      const session = await api.getSession({ headers, query: { disableRefresh: true } });
      return session && asUser(session.user);
    },
    async renew(visit) {
      await relay(api.getSession({ headers: visit.headers, returnHeaders: true }), visit);
    },
    signIn(credentials, visit) {
      const device = knownDevice(credentials.email, visit.headers);
      const limits = device ? ownLimits(device) : strangerLimits(credentials.email, visit.address);
      return withinLimits(database, limits, () => admit(credentials, visit));
    },
    async signOut(visit) {
      await relay(api.signOut({ headers: visit.headers, returnHeaders: true }), visit);
    },
    async changePassword({ id, email }, passwords, visit) {
      const body = { ...passwords, revokeOtherSessions: true };
      await withinLimits(database, ownLimits(id), () =>
        relay(
          api.changePassword({ body, headers: visit.headers, returnHeaders: true }),
          visit,
          new Refusal(422, "The current password is wrong."),
        ),
      );
      await database.prisma.oneTimeLink.deleteMany({ where: { email } });
    },
  };
}
