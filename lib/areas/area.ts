import type { MultiPolygon, Polygon } from "geojson";
import type { TextColumn } from "@/lib/damage/buildings";

/** The id under which a level gathers the sites that are in none of its areas, so that its totals still add up. */
export const NO_AREA = "";

export interface Area {
  /** Unique within its level. */
  id: string;
  /** As the source spells it. Two areas may share one. */
  name: string;
  /** The name, with the parent's or a number added if another area of the level has the same. */
  label: string;
  /** The id of the area of the level above that contains it. */
  parent: string | null;
  /** Null for an area that is only named by its buildings. */
  geometry: Polygon | MultiPolygon | null;
}

export interface AreaLevel {
  source: "boundaries" | "province" | "district" | "hexagons";
  /** Only those that hold a site. `areas[i].id` is `column.values[i]`. */
  areas: Area[];
  /** Each site's area id. */
  column: TextColumn;
}

/** Numbers the areas in the order in which sites first name them. `keyOf` is called for every site, `describe` once an area. */
export function collectLevel<Key>(
  source: AreaLevel["source"],
  rowCount: number,
  keyOf: (row: number) => Key,
  describe: (key: Key, row: number) => Omit<Area, "label">,
): AreaLevel {
  const areas: Area[] = [];
  const codeOfKey = new Map<Key, number>();
  const codes = new Uint32Array(rowCount);
  for (let row = 0; row < rowCount; row++) {
    const key = keyOf(row);
    let code = codeOfKey.get(key);
    if (code === undefined) {
      const area = describe(key, row);
      code = areas.push({ ...area, label: area.name }) - 1;
      codeOfKey.set(key, code);
    }
    codes[row] = code;
  }
  return { source, areas, column: { values: areas.map(({ id }) => id), codes } };
}
