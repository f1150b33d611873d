import { hashPassword } from "better-auth/crypto";
import type { Database, Transaction } from "../database/database";
import type { LinkPurpose, OneTimeLink } from "../database/generated/client";
import { found, Refusal } from "../http/refusal";
import type { Role } from "./roles";
import { hashOf, newSecret } from "./secrets";
import type { Credentials } from "./sessions";
import { changeUsers, createUser } from "./users";

const HOUR_MS = 3_600_000;
const KINDS: Record<LinkPurpose, { page: string; hours: number }> = {
  setUp: { page: "/set-up", hours: 24 },
  invitation: { page: "/invitation", hours: 7 * 24 },
  reset: { page: "/reset-password", hours: 24 },
};

export interface LinkView {
  id: string;
  purpose: LinkPurpose;
  email: string | null;
  role: Role | null;
  expiresAt: string;
}

export type IssuedLink = LinkView & { url: string };

/** `origin` starts the link. There is no `issuerId` on the command line. */
interface Issuing {
  origin: string;
  issuerId?: string;
}

interface Redemption {
  token: string;
  password: string;
  name?: string;
  email?: string;
}

export interface OneTimeLinks {
  setUp(origin: string): Promise<IssuedLink>;
  invite(guest: { email: string; role: Role }, issuing: Issuing): Promise<IssuedLink>;
  reset(user: { id: string } | { email: string }, issuing: Issuing): Promise<IssuedLink>;
  invitations(): Promise<LinkView[]>;
  withdraw(invitationId: string): Promise<LinkView>;
  describe(token: string): Promise<LinkView>;
  /** Makes the account, or replaces its password. */
  redeem(redemption: Redemption): Promise<Credentials>;
}

function view({ id, purpose, email, role, expiresAt }: OneTimeLink): LinkView {
  return { id, purpose, email, role, expiresAt: expiresAt.toISOString() };
}

async function liveLink(client: Transaction, token: string): Promise<OneTimeLink> {
  const link = await client.oneTimeLink.findUnique({
    where: { tokenHash: hashOf(token), expiresAt: { gt: new Date() } },
  });
  if (!link || (link.purpose === "setUp" && (await client.user.count()) > 0))
    throw new Refusal(410, "This link has been used, has expired, or was copied only in part.");
  return link;
}

/** Whoever else knew the old password loses all that they made with it. */
async function replacePassword(transaction: Transaction, email: string, hash: string): Promise<void> {
  const where = { user: { email } };
  await transaction.account.updateMany({ where, data: { password: hash } });
  await transaction.session.deleteMany({ where });
  await transaction.apiToken.deleteMany({ where });
  await transaction.oneTimeLink.deleteMany({ where: { issuer: { email } } });
}

export function oneTimeLinks(database: Database): OneTimeLinks {
  const { prisma } = database;

  async function issue(
    transaction: Transaction,
    grant: { purpose: LinkPurpose; email?: string; role?: Role },
    { origin, issuerId }: Issuing,
  ): Promise<IssuedLink> {
    const { page, hours } = KINDS[grant.purpose];
    const token = newSecret();
    await transaction.oneTimeLink.deleteMany({
      where: { OR: [{ expiresAt: { lt: new Date() } }, ...(grant.email ? [{ email: grant.email }] : [])] },
    });
    const link = await transaction.oneTimeLink.create({
      data: { ...grant, issuerId, tokenHash: hashOf(token), expiresAt: new Date(Date.now() + hours * HOUR_MS) },
    });
    // Browsers never send what follows the #, so the token stays out of every proxy's log.
    return { ...view(link), url: `${origin}${page}#${token}` };
  }

  return {
    setUp: (origin) => issue(prisma, { purpose: "setUp", role: "admin" }, { origin }),
    invite: ({ email, role }, issuing) =>
      changeUsers(database, async (transaction) => {
        if (await transaction.user.count({ where: { email } }))
          throw new Refusal(409, `${email} has an account already.`);
        return issue(transaction, { purpose: "invitation", email, role }, issuing);
      }),
    reset: (where, issuing) =>
      changeUsers(database, async (transaction) => {
        const { email } = found(await transaction.user.findUnique({ where }), "user");
        return issue(transaction, { purpose: "reset", email }, issuing);
      }),
    async invitations() {
      const where = { purpose: "invitation" as const, expiresAt: { gt: new Date() } };
      return (await prisma.oneTimeLink.findMany({ where, orderBy: { email: "asc" } })).map(view);
    },
    async withdraw(id) {
      const link = found(await prisma.oneTimeLink.findUnique({ where: { id, purpose: "invitation" } }), "invitation");
      await prisma.oneTimeLink.deleteMany({ where: { id } });
      return view(link);
    },
    describe: async (token) => view(await liveLink(prisma, token)),
    async redeem({ token, password, name, email: typedEmail }) {
      const link = await liveLink(prisma, token);
      const email = link.email ?? typedEmail;
      if (!email) throw new Refusal(400, "The first account needs an e-mail address.");
      // Hashing is slow, so it is done for live links only, and outside the transaction.
      const hash = await hashPassword(password);
      await changeUsers(database, async (transaction) => {
        const { id: linkId, role } = await liveLink(transaction, token);
        await transaction.oneTimeLink.deleteMany({ where: { OR: [{ id: linkId }, { purpose: "setUp" }] } });
        if (!role) return replacePassword(transaction, email, hash);
        if (!name) throw new Refusal(400, "A new account needs a name.");
        await createUser(transaction, { name, email, role }, hash);
      });
      return { email, password };
    },
  };
}
