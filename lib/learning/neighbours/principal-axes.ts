// Turning the points to their principal axes changes no distance, but puts most of each distance in the first few
// coordinates, where a search looks first.
import { sum } from "@/lib/numerics/vectors";
import { allRows } from "../dataset";
import { type Matrix, matrix } from "../linear/matrix";
import { momentsOf } from "../linear/moments";
import type { Design } from "../preparation/encoding";
import { evenSample } from "../preparation/quantiles";

const SAMPLE_ROWS = 2000;
/** Below this the turn costs more than it saves. */
const FEWEST_ROWS = 10_000;
/** Above this, so does finding the axes. */
const MOST_COLUMNS = 200;
/** What the first third of the axes must hold of the variance. */
const LEAST_CONCENTRATION = 0.5;

/** The axes as columns, widest first. Null where most columns repeat their values, which searches exploit better. */
export async function principalAxes(design: Design): Promise<Matrix | null> {
  const { encoding, table } = design;
  if (table.rowCount < FEWEST_ROWS || encoding.width > MOST_COLUMNS) return null;
  const varied = table.features.filter(
    ({ values }) => new Set(evenSample(values, SAMPLE_ROWS)).size > SAMPLE_ROWS / 10,
  );
  if (varied.length < encoding.width / 2) return null;

  const { width } = encoding;
  const rows = allRows(SAMPLE_ROWS).map((at) => (at * table.rowCount) / SAMPLE_ROWS);
  const { scatter } = momentsOf(design, rows, new Float64Array(table.rowCount).fill(1));
  const { EigenvalueDecomposition, Matrix: Square } = await import("ml-matrix");
  const { realEigenvalues: ascending, eigenvectorMatrix } = new EigenvalueDecomposition(
    Square.from1DArray(width, width, scatter),
    { assumeSymmetric: true },
  );
  if (sum(ascending.slice(-Math.ceil(width / 3))) < LEAST_CONCENTRATION * sum(ascending)) return null;
  return matrix(width, width, Float64Array.from(eigenvectorMatrix.flipRows().to1DArray()));
}
