import { randomUUID } from "node:crypto";
import type { Database, Transaction } from "../database/database";
import { found, Refusal } from "../http/refusal";
import type { Role, User } from "./roles";

export const USER_FIELDS = { id: true, name: true, email: true, role: true } as const;

/** Any number that no other advisory lock uses. */
const USERS_LOCK = 20230206;

export interface Users {
  exist(): Promise<boolean>;
  list(): Promise<User[]>;
  setRole(userId: string, role: Role): Promise<User>;
  remove(userId: string): Promise<User>;
}

/** One change at a time on all servers, or two admins could remove each other. */
export function changeUsers<Result>(
  { prisma }: Database,
  change: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  return prisma.$transaction(async (transaction) => {
    await transaction.$executeRaw`SELECT pg_advisory_xact_lock(${USERS_LOCK})`;
    return change(transaction);
  });
}

/** In the shape that better-auth looks for. Its own sign-up could not share the transaction that uses a link up. */
export async function createUser(
  transaction: Transaction,
  user: Omit<User, "id">,
  passwordHash: string | null,
): Promise<void> {
  const id = randomUUID();
  const accounts = { create: { providerId: "credential", accountId: id, password: passwordHash } };
  await transaction.user.create({ data: { ...user, id, accounts } });
}

export function users(database: Database): Users {
  const { prisma } = database;
  const keepingAnAdmin = (id: string, change: (transaction: Transaction) => Promise<User>): Promise<User> =>
    changeUsers(database, async (transaction) => {
      found(await transaction.user.findUnique({ where: { id } }), "user");
      const user = await change(transaction);
      if ((await transaction.user.count({ where: { role: "admin" } })) === 0)
        throw new Refusal(409, "This is the last admin. Make someone else an admin first.");
      return user;
    });
  return {
    exist: async () => (await prisma.user.count()) > 0,
    list: () => prisma.user.findMany({ select: USER_FIELDS, orderBy: { email: "asc" } }),
    setRole: (id, role) =>
      keepingAnAdmin(id, async (transaction) => {
        // A former admin must not get back in by a link of their own.
        if (role !== "admin") await transaction.oneTimeLink.deleteMany({ where: { issuerId: id } });
        return transaction.user.update({ where: { id }, data: { role }, select: USER_FIELDS });
      }),
    remove: (id) =>
      keepingAnAdmin(id, async (transaction) => {
        const user = await transaction.user.delete({ where: { id }, select: USER_FIELDS });
        await transaction.oneTimeLink.deleteMany({ where: { email: user.email } });
        return user;
      }),
  };
}
