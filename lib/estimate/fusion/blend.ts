import { GRADE_COUNT } from "@/lib/damage/grades";
import { allRows, take, takeTable } from "@/lib/learning/dataset";
import type { Run } from "@/lib/learning/learner";
import { type Random, seededRandom } from "@/lib/numerics/random";
import { sum } from "@/lib/numerics/vectors";
import { silent, within } from "@/lib/threads/progress";
import type { FieldModel } from "./field-model";
import { MemberFeatures, type MemberInput } from "./member-features";
import type { Predictor } from "./members";
import { evenSample, squareOf } from "./places";
import type { Scene } from "./scene";

/** Each model's weight, for buildings whose nearest inspected one is no further than this. */
export interface BlendWeights {
  withinKm: number;
  weights: Record<string, number>;
}

/** Beyond the last, a neighbour's grade says nothing that the field model has not taken in. */
const BANDS_KM = [0.01, 0.03, 0.1, 0.3];
/** With fewer, the members learn nothing that the field model does not know. */
const FEWEST_LESSONS = 4000;
const MOST_LESSONS = 100_000;
/** The weights are judged on whole squares that the members never saw. */
const JUDGING = { share: 0.2, squareKm: 0.5 };
/** As if this many buildings in each band had favoured the field model. */
const FIELD_HEAD_START = 5;
const MIXTURE_STEPS = 60;
const TARGETS_AT_ONCE = 200_000;

/** The grades that most inspections could have found and a target may have, and the rows that can teach them. */
function lessonsOf({ findings, exact, grades, targetGrades, surveyed }: Scene): {
  classes: number[];
  known: Uint32Array;
} {
  const rows = allRows(surveyed).filter((row) => exact[row]);
  const counts = new Float64Array(findings.kinds.length);
  for (const row of rows) counts[findings.kindOfRow[row]]++;
  const listing = (grade: number): number =>
    sum(findings.kinds.map(({ listed }, kind) => listed[grade] * counts[kind]));
  const classes = [...targetGrades.keys()].filter((grade) => targetGrades[grade] && listing(grade) > rows.length / 2);
  const canTeach = findings.kinds.map(({ listed }) => classes.every((grade) => listed[grade]));
  return { classes, known: rows.filter((row) => canTeach[findings.kindOfRow[row]] && classes.includes(grades[row])) };
}

function splitBySquare(
  { points }: Scene,
  rows: Uint32Array,
  random: Random,
): [taught: Uint32Array, judged: Uint32Array] {
  const draws = new Map<number, boolean>();
  const isJudged = (row: number): boolean => {
    const square = squareOf(points, row, JUDGING.squareKm);
    if (!draws.has(square)) draws.set(square, random() < JUDGING.share);
    return draws.get(square) === true;
  };
  return [rows.filter((row) => !isJudged(row)), rows.filter(isJudged)];
}

const bandOf = (km: number): number => BANDS_KM.findIndex((edge) => km <= edge);

/** The mixture of least log loss, by expectation-maximisation. `chances` holds each model's for every true grade. */
export function mixtureWeights(chances: Float64Array[]): number[] {
  const rows = chances[0].length;
  let weights = chances.map(() => 1 / chances.length);
  for (let step = 0; step < MIXTURE_STEPS; step++) {
    const credit = weights.map((_, model): number => (model === 0 ? FIELD_HEAD_START : 0));
    for (let row = 0; row < rows; row++) {
      let mixed = 0;
      for (let model = 0; model < chances.length; model++) mixed += weights[model] * chances[model][row];
      for (let model = 0; model < chances.length; model++)
        credit[model] += (weights[model] * chances[model][row]) / mixed;
    }
    weights = credit.map((share) => share / (rows + FIELD_HEAD_START));
  }
  return weights;
}

/** The field model's probabilities, and then each member's. */
async function opinionsOn(input: MemberInput, predictors: Predictor[], run: Run): Promise<Float64Array[]> {
  const opinions = [input.field];
  for (const predict of predictors) opinions.push(await predict(input, run));
  return opinions;
}

function takeInput({ table, field, nearestKm }: MemberInput, rows: Uint32Array): MemberInput {
  const width = field.length / table.rowCount;
  const taken = new Float64Array(rows.length * width).map(
    (_, at) => field[rows[Math.floor(at / width)] * width + (at % width)],
  );
  return { table: takeTable(table, rows), field: taken, nearestKm: take(nearestKm, rows) };
}

/** Trains the learned members, and mixes them into `probabilities` wherever they beat the field model out of fold. */
export async function blendMembers(model: FieldModel, probabilities: Float32Array, run: Run): Promise<BlendWeights[]> {
  const { scene } = model;
  const { classes, known } = lessonsOf(scene);
  if (known.length < FEWEST_LESSONS || classes.length < 2 || probabilities.length === 0) return [];
  const random = seededRandom(run.seed, 4);
  const [taught, judged] = splitBySquare(scene, take(known, evenSample(known.length, MOST_LESSONS, random)), random);
  if (taught.length < FEWEST_LESSONS / 2 || judged.length === 0) return [];

  // Loaded only now, since TensorFlow.js takes longer to start than a small survey takes to fit.
  const { MEMBERS } = await import("./members");
  const quiet = { ...run, progress: silent };
  const features = new MemberFeatures(model, known, classes);
  const labelsOf = (rows: Uint32Array): Int32Array =>
    new Int32Array(rows.map((row) => classes.indexOf(scene.grades[row])));
  const lessons = features.of(taught, quiet);
  const predictors: Predictor[] = [];
  for (const [at, { name, mostLessons, train }] of MEMBERS.entries()) {
    const sample = evenSample(taught.length, mostLessons, random);
    const target = {
      task: "classification" as const,
      labels: labelsOf(take(taught, sample)),
      classCount: classes.length,
    };
    const progress = within(
      run.progress,
      at / (MEMBERS.length + 1),
      (at + 1) / (MEMBERS.length + 1),
      `Training the ${name}`,
    );
    predictors.push(await train(takeInput(lessons, sample), target, { ...run, progress }));
  }

  const test = features.of(judged, quiet);
  const [verdicts, truth] = [await opinionsOn(test, predictors, quiet), labelsOf(judged)];
  const weights = BANDS_KM.map((_, band) => {
    const rows = allRows(judged.length).filter((row) => bandOf(test.nearestKm[row]) === band);
    return mixtureWeights(
      verdicts.map((chances) => Float64Array.from(rows, (row) => chances[row * classes.length + truth[row]])),
    );
  });

  const targetCount = probabilities.length / GRADE_COUNT;
  for (let first = 0; first < targetCount; first += TARGETS_AT_ONCE) {
    const batch = allRows(Math.min(TARGETS_AT_ONCE, targetCount - first)).map((at) => scene.surveyed + first + at);
    const rows = features.within(batch, BANDS_KM[BANDS_KM.length - 1], quiet);
    if (rows.length === 0) continue;
    const input = features.of(rows, quiet);
    const opinions = await opinionsOn(input, predictors, quiet);
    rows.forEach((row, at) => {
      const ofBand = weights[bandOf(input.nearestKm[at])];
      if (!ofBand) return;
      const start = (row - scene.surveyed) * GRADE_COUNT;
      const share = classes.reduce((total, grade) => total + probabilities[start + grade], 0);
      classes.forEach((grade, label) => {
        const mixed = opinions.reduce(
          (total, chances, from) => total + ofBand[from] * chances[at * classes.length + label],
          0,
        );
        probabilities[start + grade] = share * mixed;
      });
    });
  }
  const names = ["field", ...MEMBERS.map(({ name }) => name)];
  return BANDS_KM.map((withinKm, band) => ({
    withinKm,
    weights: Object.fromEntries(names.map((name, at) => [name, weights[band][at]])),
  }));
}
