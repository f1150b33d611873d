import { InputError } from "../input-error";
import type { Vs30Reading } from "../reading";
import { byName } from "../rows/field-key";
import type { Rows } from "../rows/rows";
import { acceptedRows, pickRows } from "./positions";
import { amountReader, STATION_CODE_NAME } from "./stations";
import { VS30_NAME } from "./traits";
import { listed } from "./wording";

/** A grid, or a register of stations. */
export function vs30Of(rows: Rows): Vs30Reading {
  const fields = [...rows.fields.values()];
  const [field] = byName(fields, VS30_NAME);
  if (!field) throw new InputError(`No column holds Vs30. Its fields are ${listed([...rows.fields.keys()], 40)}.`);
  const read = amountReader(rows, field);
  for (const row of acceptedRows(rows)) if (!read(row)) rows.faults.set(row, "It has no Vs30.");

  const accepted = acceptedRows(rows);
  const [codes] = byName(fields, STATION_CODE_NAME);
  const points = {
    lon: pickRows(rows.x, accepted),
    lat: pickRows(rows.y, accepted),
    vs30: Float32Array.from(accepted, (row) => read(row) ?? 0),
    codes: codes ? Array.from(accepted, (row) => codes.at(row)) : null,
  };
  return { kind: "vs30", points, skipped: rows.skipped(), warnings: [...rows.warnings] };
}
