import { type Component, componentOf } from "../rows/components";
import type { Field } from "../rows/field";
import { byName } from "../rows/field-key";
import { numberReader } from "../rows/numbers";
import type { Rows } from "../rows/rows";
import { componentIn, galPerUnitIn, type PgaColumns, unitReader } from "./pga-columns";
import { acceptedRows } from "./positions";

/** A row's peak in gal, or null if it has none. */
type PeakReader = (row: number) => number | null;

interface Peaks {
  /** One row for each station. */
  firstRows: Iterable<number>;
  /** The single PGA, then north-south, east-west and vertical. */
  peaks: PeakReader[];
}

const PLACEHOLDER = /^-9{2,}([.,][09]*)?$|^-1([.,]0*)?$/;

function peakReader(rows: Rows, field: Field | undefined): PeakReader {
  if (!field || field.isEmpty) return () => null;
  const { pgaUnit } = rows.options;
  const read = numberReader(field.values, rows.decimalMarks);
  const galPerUnit = unitReader(field, [...rows.fields.values()], pgaUnit);
  const stated = galPerUnitIn(field.name);
  if (pgaUnit && stated && stated !== galPerUnit(0)) {
    rows.warnings.add(`"${field.name}" names another unit, but was read in ${pgaUnit} as asked.`);
  }
  return (row) => {
    // Some agencies give the peak with its sign.
    const peak = PLACEHOLDER.test(field.at(row)) ? Number.NaN : Math.abs(read(field.at(row)));
    return Number.isFinite(peak) && peak > 0 ? peak * galPerUnit(row) : null;
  };
}

/** Components stand side by side in a row, or in a row each with a column that names the direction. */
export function peaksOf(rows: Rows, columns: PgaColumns, codes: Field | undefined): Peaks {
  const peaks = [columns.single, columns.ns, columns.ew, columns.ud].map((field) => peakReader(rows, field));
  const directionOf = (text: string): Component | undefined =>
    /^[BEH][HLNG].$/.test(text) ? componentOf(text) : componentIn(text);
  const [directions] = byName(
    [...rows.fields.values()],
    /^(component|comp|channel|stream|direction|bilesen|kanal|yon)$/,
  );
  if (columns.ns || columns.ew || !directions?.values.some(directionOf))
    return { firstRows: acceptedRows(rows), peaks };

  const firstRows = new Map<string, number>();
  const byComponent = { ns: new Map<number, number>(), ew: new Map<number, number>(), ud: new Map<number, number>() };
  for (const row of acceptedRows(rows)) {
    const station = `${codes?.at(row)} ${rows.x[row]} ${rows.y[row]}`;
    const first = firstRows.get(station) ?? row;
    const direction = directionOf(directions.at(row));
    if (!direction) rows.faults.set(row, `"${directions.at(row)}" is no known direction.`);
    else if (byComponent[direction].has(first))
      rows.faults.set(row, "An earlier row has the same station and direction.");
    else {
      firstRows.set(station, first);
      byComponent[direction].set(first, row);
    }
  }
  const ofComponent = Object.values(byComponent).map(
    (rowOf): PeakReader =>
      (first) => {
        const row = rowOf.get(first);
        return row === undefined ? null : peaks[0](row);
      },
  );
  return { firstRows: firstRows.values(), peaks: [() => null, ...ofComponent] };
}
