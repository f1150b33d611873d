import type { Database } from "../database/database";
import { type ApiTokens, apiTokens, TOKEN_PREFIX } from "./api-tokens";
import { type AuditLog, auditLog } from "./audit-log";
import { type OneTimeLinks, oneTimeLinks } from "./one-time-links";
import type { Caller } from "./roles";
import { openSessions, type Sessions } from "./sessions";
import { type Users, users } from "./users";

export interface AccountService {
  /** By API token if the request has one, and otherwise by its cookie. */
  callerOf(headers: Headers): Promise<Caller | null>;
  sessions: Sessions;
  users: Users;
  links: OneTimeLinks;
  tokens: ApiTokens;
  audit: AuditLog;
}

export async function openAccounts(database: Database, publicUrl: URL | undefined): Promise<AccountService> {
  const sessions = await openSessions(database, publicUrl);
  const tokens = apiTokens(database);
  return {
    callerOf(headers) {
      const token = /^Bearer +(.*)/i.exec(headers.get("authorization") ?? "")?.[1];
      return token?.startsWith(TOKEN_PREFIX) ? tokens.callerOf(token) : sessions.userOf(headers);
    },
    sessions,
    users: users(database),
    links: oneTimeLinks(database),
    tokens,
    audit: auditLog(database),
  };
}
