import { join, resolve } from "node:path";

const folder = process.env.REFERENCE_DATA;

/** Real data may not be redistributed, so tests that need it are skipped without `REFERENCE_DATA`. */
export const hasReferenceData = Boolean(folder);

export function referencePath(...parts: string[]) {
  return join(resolve(folder ?? "."), ...parts);
}

/** The flags that give a command both main shocks of 6 February 2023. */
export function turkiyeShockFlags() {
  return ["1-pazarcik", "2-elbistan"].flatMap((shock) => {
    const file = (name: string) => referencePath("events", "turkiye-2023", "shocks", shock, name);
    return ["--stations", file("stations.csv"), "--rupture", file("rupture.json")];
  });
}
