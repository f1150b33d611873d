import type { Position } from "geojson";
import type { Boundary, BoundaryReading } from "../reading";
import type { Field } from "../rows/field";
import { byName } from "../rows/field-key";
import type { Rows } from "../rows/rows";
import { chosenField } from "./chosen-field";
import { acceptedRows } from "./positions";

// geoBoundaries, OCHA's common datasets, GADM, OpenStreetMap and Turkish agencies.
const NAME_FIELDS = [
  /^(shape name|name|ad|adi|isim)$/,
  /^(neighbou?rhood|mahalle|district|ilce|province|il)( ?(name|adi|ad))?$|^adm ?\d( (tr|en|name))?$|^name \d$/,
  /^placemark name$/,
  /\b(name|adi)\b(?<!^(file|folder|sheet) name)/,
];
const ID_FIELDS = [/^(shape id|id)$/, /pcode$|^gid \d$|\b(id|code|kod|kodu|fid|objectid)$/];

function closed(ring: Position[]): Position[] {
  return String(ring[0]) === String(ring.at(-1)) ? ring : [...ring, ring[0]];
}

function variety(field: Field, rows: Uint32Array): number {
  return field.column(rows).values.filter(Boolean).length;
}

/** A file of districts also names their provinces. The areas' own names are the most varied. */
export function areaNameField(fields: Field[], rows: Uint32Array): Field | undefined {
  return byName(fields, ...NAME_FIELDS).sort((one, other) => variety(other, rows) - variety(one, rows))[0];
}

export function boundariesOf(rows: Rows): BoundaryReading {
  for (const row of acceptedRows(rows))
    if (!rows.polygons.has(row)) rows.faults.set(row, "It is not a polygon, so it bounds no area.");
  const accepted = acceptedRows(rows);
  const fields = [...rows.fields.values()];
  const names = areaNameField(fields, accepted);
  const isUnique = (field: Field): boolean => variety(field, accepted) === accepted.length;
  const ids = [chosenField(rows, "idField") ?? [], byName(fields, ...ID_FIELDS)].flat().find(isUnique);
  if (!names) rows.warnings.add("No field holds the areas' names, so they are numbered.");

  const boundaries = Array.from(accepted, (row): Boundary => {
    const polygons = (rows.polygons.get(row) ?? [])
      .filter(([outline]) => outline.length >= 3)
      .map((rings) => rings.filter((ring) => ring.length >= 3).map(closed));
    return {
      id: ids?.at(row) ?? String(row + 1),
      name: names?.at(row) || `Area ${row + 1}`,
      geometry:
        polygons.length === 1
          ? { type: "Polygon", coordinates: polygons[0] }
          : { type: "MultiPolygon", coordinates: polygons },
    };
  });
  return { kind: "boundaries", boundaries, skipped: rows.skipped(), warnings: [...rows.warnings] };
}
