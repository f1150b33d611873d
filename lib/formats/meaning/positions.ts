import { KM_PER_DEGREE, RADIANS_PER_DEGREE } from "@/lib/shaking/sphere";
import { InputError } from "../input-error";
import type { Rows } from "../rows/rows";
import { type Projection, projectionOf } from "./projection";

function isOnEarth(lon: number, lat: number): boolean {
  return Math.abs(lon) <= 180 && Math.abs(lat) <= 90;
}

/** A few wild rows are typing errors. When most are wild, the whole file is in another system or order. */
function checkAxes(rows: Rows, from: number, to: number, projection: Projection | null): void {
  const toDegrees = projection?.toDegrees ?? ((x: number, y: number): [number, number] => [x, y]);
  const covers = projection?.covers ?? isOnEarth;
  const sample: [number, number][] = [];
  for (let row = from; row < to; row += Math.ceil((to - from) / 500)) {
    if (rows.x[row] || rows.y[row]) sample.push([rows.x[row], rows.y[row]]);
  }
  const most = (test: (x: number, y: number) => boolean): boolean =>
    sample.filter(([x, y]) => test(x, y)).length > sample.length / 2;

  if (
    projection &&
    most(isOnEarth) &&
    most((x, y) => !covers(...toDegrees(x, y)) || Math.abs(toDegrees(x, y)[1] - y) > 1)
  ) {
    throw new InputError(
      "The positions are in degrees already, but a projected coordinate system is named. Name EPSG:4326 instead.",
      "crs",
    );
  }
  if (!most((x, y) => !covers(...toDegrees(x, y)))) return;
  const example = sample.find(([x, y]) => !covers(...toDegrees(x, y)))?.join(", ");
  if (most((x, y) => covers(...toDegrees(y, x)))) {
    throw new InputError(`Positions such as ${example} make sense only with the two axes swapped.`, "swapAxes");
  }
  throw new InputError(
    projection
      ? `Positions such as ${example} lie far outside the area of their coordinate system. Name the right one.`
      : `Positions such as ${example} are not degrees. If they are projected, name their coordinate system, such as EPSG:32637 for UTM zone 37N. If a spreadsheet dropped their decimal marks, export them again.`,
    "crs",
  );
}

/** Square metres in one square unit of the file's coordinates, around a position. */
function areaScale(
  x: number,
  y: number,
  lon: number,
  lat: number,
  step: number,
  projection: Projection | null,
): number {
  const ofSquareDegree = (1000 * KM_PER_DEGREE) ** 2 * Math.cos(lat * RADIANS_PER_DEGREE);
  if (!projection) return ofSquareDegree;
  const [east, north] = [projection.toDegrees(x + step, y), projection.toDegrees(x, y + step)];
  return (
    (ofSquareDegree * Math.abs((east[0] - lon) * (north[1] - lat) - (east[1] - lat) * (north[0] - lon))) / step ** 2
  );
}

function convertRows(rows: Rows, from: number, to: number, projection: Projection | null): void {
  const { x: xs, y: ys, area } = rows;
  for (let row = from; row < to; row++) {
    const x = xs[row];
    const y = ys[row];
    if (Number.isNaN(x) && rows.faults.has(row)) continue;
    if (projection) [xs[row], ys[row]] = projection.toDegrees(x, y);
    if (x === 0 && y === 0) rows.faults.set(row, "Its position is (0, 0), which stands for a missing one.");
    else if (!isOnEarth(xs[row], ys[row])) {
      rows.faults.set(row, `The position ${x}, ${y} is out of range. A decimal mark may be missing.`);
    } else if (row < area.length && area[row] > 0) {
      area[row] *= areaScale(x, y, xs[row], ys[row], Math.sqrt(area[row]), projection);
    }
  }
}

/** Turns the rows' positions into WGS 84 degrees and their areas into square metres, and skips the impossible. */
export async function convertPositions(rows: Rows): Promise<void> {
  const { crs, swapAxes } = rows.options;
  if (swapAxes) [rows.x, rows.y] = [rows.y, rows.x];

  // Neighbouring parts in one system are judged together, so that one wild row in a file of its own is only skipped.
  const systems = rows.parts.map((part) => crs ?? part.crs);
  const runs = rows.parts.flatMap(({ firstRow }, at) =>
    at === 0 || systems[at] !== systems[at - 1] ? { firstRow, system: systems[at] } : [],
  );
  for (const [at, { firstRow, system }] of runs.entries()) {
    const end = runs[at + 1]?.firstRow ?? rows.count;
    const projection = system ? await projectionOf(system) : null;
    if (projection?.mayLackShift) {
      rows.warnings.add(
        "The projection is on an old datum and gives no shift to WGS 84, so positions may be off by a few hundred metres. Name its EPSG code instead.",
      );
    }
    checkAxes(rows, firstRow, end, projection);
    convertRows(rows, firstRow, end, projection);
    for (let row = firstRow; row < end && rows.polygons.size > 0; row++) {
      const converted = rows.polygons.get(row)?.map((rings) =>
        rings.map((ring) =>
          ring.map((corner) => {
            const [x, y] = swapAxes ? [corner[1], corner[0]] : corner;
            return projection ? projection.toDegrees(x, y) : [x, y];
          }),
        ),
      );
      if (converted) rows.polygons.set(row, converted);
    }
  }
}

export function pickRows(numbers: Float64Array, rows: Uint32Array): Float64Array {
  const picked = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) picked[at] = numbers[rows[at]];
  return picked;
}

/** The rows without a fault. A file in which there are none is refused, with the first reason. */
export function acceptedRows(rows: Rows): Uint32Array {
  const accepted = rows.accepted();
  if (accepted.length > 0) return accepted;
  if (rows.count > 0) {
    const which = rows.count === 1 ? "Its only row cannot" : `None of its ${rows.count.toLocaleString("en")} rows can`;
    throw new InputError(`${which} be used. At ${rows.where(0)}: ${rows.faults.get(0)}`);
  }
  if (rows.links.length > 0) {
    throw new InputError(
      `It holds only a link to ${rows.links[0]}, and links are never followed. Download what it points to, or save the layer itself from Google Earth.`,
    );
  }
  throw new InputError(["It has no rows.", ...rows.warnings].join(" "));
}
