import { join, resolve } from "node:path";

const folder = process.env.REFERENCE_DATA;

/** Real data may not be redistributed, so tests that need it are skipped without `REFERENCE_DATA`. */
export const hasReferenceData = Boolean(folder);

export function referencePath(...parts: string[]) {
  return join(resolve(folder ?? "."), ...parts);
}
