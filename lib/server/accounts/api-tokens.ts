import type { Database } from "../database/database";
import type { ApiToken } from "../database/generated/client";
import { found, Refusal } from "../http/refusal";
import { type Caller, isAtLeast, type Role, type User } from "./roles";
import { hashOf, newSecret } from "./secrets";
import { USER_FIELDS } from "./users";

/** It tells our tokens from those that a proxy may add, and lets a secret scanner recognise one that has leaked. */
export const TOKEN_PREFIX = "aftermap_";

const DAY_MS = 86_400_000;
/** Noting every use would turn each read into a write. */
const NOTE_USE_EVERY_MS = 60_000;

export interface TokenView {
  id: string;
  name: string;
  role: Role;
  expiresAt: string | null;
  lastUsedAt: string | null;
}

export interface ApiTokens {
  callerOf(token: string): Promise<Caller | null>;
  list(owner: User): Promise<TokenView[]>;
  create(owner: User, wish: { name: string; role: Role; days?: number }): Promise<TokenView & { token: string }>;
  revoke(owner: User, id: string): Promise<TokenView>;
}

const lesser = (one: Role, other: Role): Role => (isAtLeast(one, other) ? other : one);

function view({ id, name, role, expiresAt, lastUsedAt }: ApiToken, owner: User): TokenView {
  return {
    id,
    name,
    role: lesser(role, owner.role),
    expiresAt: expiresAt?.toISOString() ?? null,
    lastUsedAt: lastUsedAt?.toISOString() ?? null,
  };
}

export function apiTokens({ prisma }: Database): ApiTokens {
  return {
    async callerOf(token) {
      const now = new Date();
      const row = await prisma.apiToken.findUnique({
        where: { tokenHash: hashOf(token), OR: [{ expiresAt: null }, { expiresAt: { gt: now } }] },
        include: { user: { select: USER_FIELDS } },
      });
      if (!row?.user) return null;
      if (Number(now) - Number(row.lastUsedAt) > NOTE_USE_EVERY_MS)
        await prisma.apiToken.updateMany({ where: { id: row.id }, data: { lastUsedAt: now } });
      return { ...row.user, role: lesser(row.role, row.user.role), tokenName: row.name };
    },
    async list(owner) {
      const rows = await prisma.apiToken.findMany({ where: { userId: owner.id }, orderBy: { createdAt: "desc" } });
      return rows.map((row) => view(row, owner));
    },
    async create(owner, { name, role, days }) {
      if (!isAtLeast(owner.role, role)) throw new Refusal(403, "A token cannot have a higher role than its owner.");
      const token = TOKEN_PREFIX + newSecret();
      const expiresAt = days ? new Date(Date.now() + days * DAY_MS) : null;
      const row = await prisma.apiToken.create({
        data: { userId: owner.id, name, role, expiresAt, tokenHash: hashOf(token) },
      });
      return { ...view(row, owner), token };
    },
    async revoke(owner, id) {
      const row = found(await prisma.apiToken.findUnique({ where: { id, userId: owner.id } }), "token");
      await prisma.apiToken.deleteMany({ where: { id } });
      return view(row, owner);
    },
  };
}
