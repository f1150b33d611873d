import { findLabel, isVague } from "@/lib/damage/find-label";
import { mappingLookup } from "@/lib/damage/read-labels";
import { PLACES, type Rows } from "../rows/rows";

export interface Folder {
  name: string;
  firstRow: number;
  end: number;
  parent: Folder | undefined;
}

export function namesOf(folder: Folder | undefined): string[] {
  return folder ? [...namesOf(folder.parent), folder.name].filter(Boolean) : [];
}

export function isFolder(name: string): boolean {
  return name === "Folder" || name === "Document" || name === "NetworkLink";
}

/** A grade may name a folder at any depth, so "folder name" is the nearest one that is a label, if any is. */
export function nameFolders(rows: Rows, folders: Folder[], above: string[]): void {
  const mapped = mappingLookup(rows.options.labels);
  const isLabel = (name: string): boolean => mapped(name) !== undefined || !isVague(findLabel(name));
  for (const folder of folders) {
    const names = [...above, ...namesOf(folder)];
    if (names.length === 0) continue;
    rows.fill(PLACES.folder, names.findLast(isLabel) ?? names[names.length - 1], folder.firstRow, folder.end);
    rows.fill(PLACES.folderPath, names.join(" / "), folder.firstRow, folder.end);
  }
}
