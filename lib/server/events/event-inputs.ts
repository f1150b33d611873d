import type { FileKind } from "@/lib/formats/reading";
import { fromJson, type Transaction } from "../database/database";
import type { Upload } from "../database/generated/client";
import type { Workspace } from "../jobs/workspace";
import type { Decisions } from "../uploads/choices";
import type { Preview } from "../uploads/preview";

export interface ImportedUpload {
  id: string;
  fileName: string;
  sha256: string;
  kind: FileKind;
  readingId: string;
  decisions: Decisions;
  importedAt: number;
}

/** An upload whose rows a task can load from `path`. */
export type FetchedInput = ImportedUpload & { path: string };

export function asImported({
  id,
  fileName,
  sha256,
  readingId,
  preview,
  decisions,
  importedAt,
}: Omit<Upload, "sketch">): ImportedUpload {
  if (!readingId) throw new Error(`Upload ${id} has no rows.`);
  return {
    id,
    fileName,
    sha256,
    readingId,
    kind: fromJson<Preview>(preview).kind,
    decisions: fromJson(decisions),
    importedAt: importedAt?.getTime() ?? Date.now(),
  };
}

/** In the order of their first import, which is the order of matching. */
export async function importedUploads(prisma: Transaction, eventId: string): Promise<ImportedUpload[]> {
  const uploads = await prisma.upload.findMany({
    where: { eventId, status: "imported" },
    omit: { sketch: true },
    orderBy: [{ importedAt: "asc" }, { id: "asc" }],
  });
  return uploads.map(asImported);
}

export async function fetchInputs(workspace: Workspace, uploads: ImportedUpload[]): Promise<FetchedInput[]> {
  const inputs: FetchedInput[] = [];
  for (const upload of uploads) inputs.push({ ...upload, path: await workspace.fetch(upload.readingId) });
  return inputs;
}

/** An estimate needs shaking, from stations or from a rupture. */
export function canEstimate(uploads: ImportedUpload[]): boolean {
  return uploads.some(({ kind }) => kind === "stations" || kind === "rupture");
}
