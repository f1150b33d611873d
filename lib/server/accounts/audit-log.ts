import { type Database, fromJson, toJson } from "../database/database";

const PAGE_SIZE = 50;

export interface Deed {
  actor: string | null;
  /** None for the command line. */
  address: string | null;
  action: string;
  request: string;
  status: number;
  details: Record<string, string>;
}

export interface AuditPage {
  entries: (Deed & { id: number; at: string })[];
  /** The `before` that gives the next page, if there is one. */
  next: number | null;
}

export interface AuditLog {
  record(deed: Deed): Promise<void>;
  /** Newest first. */
  page(filter: { before?: number; actor?: string }): Promise<AuditPage>;
}

export function auditLog({ prisma }: Database): AuditLog {
  return {
    async record(deed) {
      await prisma.auditEntry.createMany({ data: { ...deed, details: toJson(deed.details) } });
    },
    async page({ before, actor }) {
      const rows = await prisma.auditEntry.findMany({
        where: { id: { lt: before }, actor },
        orderBy: { id: "desc" },
        take: PAGE_SIZE + 1,
      });
      const entries = rows
        .slice(0, PAGE_SIZE)
        .map((row) => ({ ...row, at: row.at.toISOString(), details: fromJson<Deed["details"]>(row.details) }));
      return { entries, next: rows.length > PAGE_SIZE ? entries[PAGE_SIZE - 1].id : null };
    },
  };
}
