import { allRows, take } from "@/lib/learning/dataset";
import type { Progress } from "@/lib/threads/progress";
import type { FieldFit } from "./fit-field";
import { GridField } from "./grid-field";
import { addPriorCovariances, solveJointly } from "./joint-solve";
import { cellAt, cellSums, gridOfSeries, STREET_LEVEL } from "./nested-grid";
import { pointsAt } from "./places";
import type { Scene } from "./scene";

/** Where the grids' edges fall matters less the more there are, and least among surveyed neighbours. */
const GRIDS = { usual: 32, amongNeighbours: 12 };
/** A large survey that leaves whole streets out has edges, where a joint solve is worth its time. */
const EDGES = { surveyed: 5000, farShare: 0.1 };

/**
 * Away from the survey the fields hardly change along a street, so one target there can speak for the rest.
 * `speakerOf` indexes `speakers`, which begin with the surveyed rows.
 */
function speakersOf({ grids, surveyed }: Scene): { speakers: Uint32Array; speakerOf: Uint32Array; farCount: number } {
  const surveyCounts = grids.map((grid) => cellSums(grid, new Uint8Array(surveyed).fill(1)));
  const speakerOf = new Uint32Array(grids[0].leaves.length);
  const speakers = new Uint32Array(speakerOf.length);
  const ofStreet = new Int32Array(grids[0].parents.length).fill(-1);
  let [count, farCount] = [0, 0];
  for (let row = 0; row < speakerOf.length; row++) {
    let isNear = false;
    for (let turn = 0; turn < grids.length && !isNear; turn++) {
      isNear = surveyCounts[turn][cellAt(grids[turn], row, STREET_LEVEL + 1)] > 0;
    }
    const street = cellAt(grids[0], row, STREET_LEVEL);
    if (!isNear && ofStreet[street] < 0) ofStreet[street] = count;
    speakerOf[row] = isNear ? count : ofStreet[street];
    if (speakerOf[row] === count) speakers[count++] = row;
    farCount += Number(!isNear);
  }
  return { speakers: speakers.subarray(0, count), speakerOf, farCount };
}

/** The fields' mean and variance at every row of the scene, over many grids. */
export function averageFields(
  scene: Scene,
  { stepVariances, standIns }: FieldFit,
  pullOfRow: Float64Array,
  seed: number,
  progress: Progress,
): { means: Float32Array; variances: Float32Array } {
  const { surveyed } = scene;
  const precisions = standIns.precisions.subarray(0, surveyed);
  const { speakers, speakerOf, farCount } = speakersOf(scene);
  const points = pointsAt(scene.points, speakers);
  const pulls = new Float64Array(speakers.length);
  for (let row = 0; row < pullOfRow.length; row++) pulls[speakerOf[row]] += pullOfRow[row];

  const isLarge = surveyed >= EDGES.surveyed;
  const hasEdges = isLarge && farCount > EDGES.farShare * (speakerOf.length - surveyed);
  const gridCount = isLarge && !hasEdges ? GRIDS.amongNeighbours : GRIDS.usual;
  let dual: Float64Array | null = null;
  if (hasEdges) {
    const surveyPoints = pointsAt(points, allRows(surveyed));
    const grids = Array.from({ length: gridCount }, (_, turn) => gridOfSeries(surveyPoints, seed, turn));
    const joint = solveJointly(grids, stepVariances, precisions, pulls);
    dual = joint.dual;
    pulls.set(joint.unexplained);
  }

  const [means, variances] = [new Float32Array(pulls.length), new Float32Array(pulls.length)];
  for (let turn = 0; turn < gridCount; turn++) {
    progress(turn / gridCount);
    const field = new GridField(gridOfSeries(points, seed, turn), stepVariances, precisions);
    if (dual) addPriorCovariances(means, 1 / gridCount, field.grid, stepVariances, dual);
    field.addToPoints(means, 1 / gridCount, field.means(pulls));
    field.addToPoints(variances, 1 / gridCount, field.variances());
  }
  return { means: take(means, speakerOf), variances: take(variances, speakerOf) };
}
