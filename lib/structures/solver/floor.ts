import { GRAVITY_M_PER_S2, type Storey, type StructureModel } from "../model";
import { Bilinear, type Hysteresis, PeakOriented } from "./hysteresis";
import { Spring, ZERO } from "./spring";

/** A floor's mass, the storey beneath it, and its row of the equations. Its only freedom is to sway. */
export class Floor {
  above: Floor | null = null;
  readonly mass = ZERO;
  readonly height = ZERO;
  readonly frame: Spring;
  /** The core's bending from the middle of the storey below to the middle of this one, lumped at this one's foot. */
  readonly hinge: Spring | null = null;
  /** The hinge turns by `turnPerDrift` × this storey's drift − `turnPerLowerDrift` × the drift below. */
  readonly turnPerDrift = ZERO;
  readonly turnPerLowerDrift = ZERO;
  /** P / h: the sideways push of the weight above, per metre of drift. */
  leaning = ZERO;

  // The factors of the row: step = partial + near × the step below + far × the step below that.
  inversePivot = ZERO;
  near = ZERO;
  far = ZERO;
  partial = ZERO;
  load = ZERO;
  step = ZERO;

  displacement = ZERO;
  /** Velocity × 4 / Δt, as it enters Newmark's equations. */
  scaledVelocity = ZERO;
  /** Absolute. */
  acceleration = ZERO;
  peakDisplacement = ZERO;
  peakDrift = ZERO;
  peakAcceleration = ZERO;

  constructor(
    model: StructureModel,
    index: number,
    readonly below: Floor | null,
  ) {
    const storey = model.storeys[index];
    this.mass = storey.massT;
    this.height = storey.heightM;
    this.frame = new Spring(frameLaw(model, storey));
    if (storey.coreRigidityKnM2 !== undefined) {
      const stiffness = 1 / (halfFlexibility(storey) + (below ? halfFlexibility(model.storeys[index - 1]) : 0));
      this.hinge = new Spring(new Bilinear(stiffness, storey.coreYieldMomentKnM ?? Infinity, storey.hardening));
      this.turnPerDrift = 1 / this.height;
      this.turnPerLowerDrift = below ? 1 / below.height : 0;
    }
  }

  // Not `?.` and `??`: a number that might be undefined is allocated, once for each floor and step.
  get driftStep(): number {
    return this.below === null ? this.step : this.step - this.below.step;
  }

  get turnStep(): number {
    const own = this.turnPerDrift * this.driftStep;
    return this.below === null ? own : own - this.turnPerLowerDrift * this.below.driftStep;
  }

  /** Adds a pair of forces that shears the storey. */
  addShear(shear: number): void {
    this.load += shear;
    if (this.below) this.below.load -= shear;
  }
}

function halfFlexibility({ heightM, coreRigidityKnM2 = Infinity }: Storey): number {
  return heightM / (2 * coreRigidityKnM2);
}

function frameLaw({ degradation }: StructureModel, { stiffnessKnPerM, yieldShearKn, hardening }: Storey): Hysteresis {
  return degradation
    ? new PeakOriented(stiffnessKnPerM, yieldShearKn, hardening, degradation)
    : new Bilinear(stiffnessKnPerM, yieldShearKn, hardening);
}

/** The floors at rest, from the ground up. */
export function buildFloors(model: StructureModel): Floor[] {
  const floors: Floor[] = [];
  for (let index = 0; index < model.storeys.length; index++) {
    floors.push(new Floor(model, index, floors.at(-1) ?? null));
  }
  let weight = 0;
  for (const floor of floors.toReversed()) {
    if (floor.below) floor.below.above = floor;
    weight += floor.mass * GRAVITY_M_PER_S2;
    if (model.pDelta) floor.leaning = weight / floor.height;
  }
  return floors;
}
