import { sum } from "@/lib/numerics/vectors";
import { type StructureModel, totalHeightM } from "../model";
import { factor, solve } from "./banded";
import { buildFloors, type Floor } from "./floor";
import { modesOf } from "./modes";
import type { Spring } from "./spring";

export const LOAD_PATTERNS = ["triangular", "uniform", "first-mode"] as const;
export type LoadPattern = (typeof LOAD_PATTERNS)[number];

export interface PushoverPoint {
  roofDisplacementM: number;
  baseShearKn: number;
}

export interface Pushover {
  /** The corners of the curve, which is straight between them. */
  points: PushoverPoint[];
  /** At a snap-back, one storey gives way while the others spring back, and the roof can be pushed no further. */
  end: "target" | "collapse" | "snap-back";
  firstYield: (PushoverPoint & { storey: number; part: "frame" | "core" }) | null;
}

/** Keeps a flat branch from making the equations singular, as a share of the initial stiffness. */
const STEADYING = 1e-9;

/** The floor forces that add up to a base shear of 1. */
export function lateralForces(model: StructureModel, pattern: LoadPattern): number[] {
  const shape = pattern === "first-mode" ? modesOf(model, 1)[0].shape : null;
  let elevation = 0;
  const forces = model.storeys.map(({ massT, heightM }, index) => {
    elevation += heightM;
    return massT * (shape?.[index] ?? (pattern === "uniform" ? 1 : elevation));
  });
  const total = sum(forces);
  return forces.map((force) => force / total);
}

/** The floors, with each `step` the elastic displacement under these forces. */
export function deflectedFloors(model: StructureModel, forcesKn: number[]): Floor[] {
  const floors = buildFloors(model);
  factor(floors[floors.length - 1], 0, 0);
  solve(floors, forcesKn);
  return floors;
}

interface Member {
  spring: Spring;
  storey: number;
  part: "frame" | "core";
  /** Deformation per metre at the roof. */
  rate: number;
}

/** How far the roof can move before the member leaves its branch. */
function roomOf({ spring, rate }: Member): number {
  if (rate * spring.direction < 0) return 0;
  return rate === 0 ? Infinity : Math.max(0, ((rate > 0 ? spring.high : spring.low) - spring.deformation) / rate);
}

/** Pushes the roof from one change of branch to the next, so the curve is exact, falling parts included. */
export function pushover(model: StructureModel, pattern: LoadPattern, roofDriftRatio: number): Pushover {
  const forces = lateralForces(model, pattern);
  const floors = buildFloors(model);
  const roof = floors[floors.length - 1];
  const frames = floors.map(
    ({ frame }, index): Member => ({ spring: frame, storey: index + 1, part: "frame", rate: 0 }),
  );
  const hinges = floors.flatMap(({ hinge }, index): Member[] =>
    hinge ? [{ spring: hinge, storey: index + 1, part: "core", rate: 0 }] : [],
  );
  const members = [...frames, ...hinges];
  const target = roofDriftRatio * totalHeightM(model);
  const points: PushoverPoint[] = [{ roofDisplacementM: 0, baseShearKn: 0 }];
  let firstYield: Pushover["firstYield"] = null;

  // Every member may turn twice at one point. More turns than that go round in a circle.
  for (let turnsOnTheSpot = 0; turnsOnTheSpot <= 2 * members.length; turnsOnTheSpot++) {
    const { roofDisplacementM, baseShearKn } = points[points.length - 1];
    factor(roof, 0, STEADYING);
    solve(floors, forces);
    const shearRate = 1 / roof.step;
    let toCollapse = shearRate < 0 ? -baseShearKn / shearRate : Infinity;
    for (const [index, floor] of floors.entries()) {
      const rate = floor.driftStep * shearRate;
      frames[index].rate = rate;
      if (floor.hinge) hinges[index].rate = floor.turnStep * shearRate;
      if (rate > 0)
        toCollapse = Math.min(toCollapse, (model.collapseDrift * floor.height - floor.frame.deformation) / rate);
    }

    const next = members.reduce((first, member) => (roomOf(member) < roomOf(first) ? member : first));
    const toTarget = target - roofDisplacementM;
    const push = Math.min(roomOf(next), toTarget, toCollapse);
    for (const { spring, rate } of members) spring.deformation += rate * push;
    const point = { roofDisplacementM: roofDisplacementM + push, baseShearKn: baseShearKn + shearRate * push };
    if (push > 1e-7 * target) {
      points.push(point);
      turnsOnTheSpot = 0;
    } else if (points.length > 1) {
      points[points.length - 1] = point;
    }
    if (push === toTarget) return { points, end: "target", firstYield };
    if (push === toCollapse) return { points, end: "collapse", firstYield };

    next.spring.turn(Math.sign(next.rate));
    next.spring.settle(0);
    firstYield ??= { ...point, storey: next.storey, part: next.part };
  }
  return { points, end: "snap-back", firstYield };
}

/** Zero past the end of the curve. */
export function baseShearAt(points: PushoverPoint[], roofDisplacementM: number): number {
  const after = points.findIndex((point, index) => index > 0 && point.roofDisplacementM >= roofDisplacementM);
  if (after < 0) return 0;
  const [from, to] = [points[after - 1], points[after]];
  const share = (roofDisplacementM - from.roofDisplacementM) / (to.roofDisplacementM - from.roofDisplacementM);
  return from.baseShearKn + share * (to.baseShearKn - from.baseShearKn);
}
