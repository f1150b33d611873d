import type { Positions } from "@/lib/damage/buildings";
import { InputError } from "../input-error";
import { cellSpeller, type OutputColumn } from "./columns";

interface PlacedRows {
  /** "lon,lat", or "" for a row without a position. */
  positionAt(row: number): string;
  others: OutputColumn[];
}

/** Parts the position from the other columns, for a format that is a map. */
export function placedRows(columns: OutputColumn[], positions?: Positions): PlacedRows {
  const axes = (["lon", "lat"] as const).flatMap(
    (axis) => columns.find(({ name }) => name === axis) ?? (positions ? { name: axis, values: positions[axis] } : []),
  );
  if (axes.length < 2)
    throw new InputError("This table has no positions, so it cannot be written as a map. Use .csv, .tsv or .xlsx.");
  const [lon, lat] = axes.map((axis) => cellSpeller(axis, String));
  return {
    positionAt(row) {
      const [x, y] = [lon(row), lat(row)];
      return x && y && `${x},${y}`;
    },
    others: columns.filter((column) => !axes.includes(column)),
  };
}
