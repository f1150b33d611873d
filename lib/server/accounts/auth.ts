import { prismaAdapter } from "better-auth/adapters/prisma";
import { betterAuth } from "better-auth/minimal";
import type { Database } from "../database/database";
import { log } from "../log";
import { PASSWORD_LENGTH } from "./password-length";
import { ROLES } from "./roles";
import { hashOf, newSecret } from "./secrets";

const DAY_S = 86_400;

/** Of servers that start together, the first to write wins. */
export async function sharedSecret({ prisma }: Database): Promise<string> {
  await prisma.setting.createMany({ data: { name: "secret", value: newSecret() }, skipDuplicates: true });
  return (await prisma.setting.findUniqueOrThrow({ where: { name: "secret" } })).value;
}

/** better-auth is only ever called from this folder. Its own HTTP handler is not mounted. */
export function createAuth({ prisma }: Database, secret: string, publicUrl: URL | undefined) {
  // The library lets these variables overrule its options.
  delete process.env.BETTER_AUTH_TELEMETRY;
  delete process.env.BETTER_AUTH_SECRETS;
  return betterAuth({
    secret,
    baseURL: publicUrl?.origin ?? "http://localhost",
    // It would run other queries beside its transaction, and the embedded database has one connection.
    database: prismaAdapter(prisma, { provider: "postgresql", transaction: false }),
    emailAndPassword: {
      enabled: true,
      disableSignUp: true,
      minPasswordLength: PASSWORD_LENGTH.min,
      maxPasswordLength: PASSWORD_LENGTH.max,
    },
    user: { additionalFields: { role: { type: [...ROLES], required: true, input: false } } },
    // With no cache in the cookie, a removal or a new role holds from the next request on.
    session: { expiresIn: 7 * DAY_S, updateAge: DAY_S, cookieCache: { enabled: false } },
    advanced: {
      // Cookies ignore the port, so two installations on one machine need different names.
      cookiePrefix: `aftermap-${hashOf(secret).slice(0, 6)}`,
      useSecureCookies: publicUrl?.protocol === "https:",
      database: { generateId: () => crypto.randomUUID() },
      ipAddress: { disableIpTracking: true },
    },
    telemetry: { enabled: false },
    // What it passes after the message may hold a session's token.
    logger: { level: "error", log: (_, message) => log.error(message) },
  });
}
