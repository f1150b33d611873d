// The floors' equations have three diagonals, or five with a core. They are eliminated from the roof down.
import type { Floor } from "./floor";

/**
 * Factors tangent stiffness + `ofMass` × mass + `ofInitial` × initial stiffness as L D Lᵀ.
 * Returns the number of negative pivots, which is the number of negative eigenvalues.
 */
export function factor(roof: Floor, ofMass: number, ofInitial: number): number {
  let negatives = 0;
  // What the floors above leave on this floor's diagonal, on its link to the next, and on the next one's diagonal.
  let onDiagonal = 0;
  let onLink = 0;
  let onNext = 0;
  for (let floor: Floor | null = roof; floor !== null; floor = floor.below) {
    const { frame, hinge } = floor;
    const shear = frame.slope + ofInitial * frame.initialStiffness - floor.leaning;
    let pivot = ofMass * floor.mass + shear + onDiagonal;
    if (hinge === null) {
      floor.inversePivot = 1 / pivot;
      floor.near = shear * floor.inversePivot;
      onDiagonal = shear - shear * floor.near;
    } else {
      const bending = hinge.slope + ofInitial * hinge.initialStiffness;
      const own = floor.turnPerDrift;
      const second = floor.turnPerLowerDrift;
      const first = -own - second;
      pivot += bending * own * own;
      const link = onLink - shear + bending * own * first;
      const farLink = bending * own * second;
      floor.inversePivot = 1 / pivot;
      floor.near = -link * floor.inversePivot;
      floor.far = -farLink * floor.inversePivot;
      onDiagonal = onNext + shear + bending * first * first + link * floor.near;
      onLink = bending * first * second + link * floor.far;
      onNext = bending * second * second + farLink * floor.far;
    }
    if (pivot < 0) negatives++;
  }
  return negatives;
}

/** From each floor's `load` to its `partial`. */
export function eliminate(roof: Floor): void {
  let carried = 0;
  let carriedFurther = 0;
  for (let floor: Floor | null = roof; floor !== null; floor = floor.below) {
    const load = floor.load + carried;
    floor.partial = load * floor.inversePivot;
    carried = floor.near * load;
    if (floor.hinge !== null) {
      carried += carriedFurther;
      carriedFurther = floor.far * load;
    }
  }
}

/** From each floor's `partial` to its `step`. Returns the lowest floor at which that takes a spring off its branch. */
export function substitute(lowest: Floor): Floor | null {
  let leaving: Floor | null = null;
  let below = 0;
  let twoBelow = 0;
  for (let floor: Floor | null = lowest; floor !== null; floor = floor.above) {
    const { hinge } = floor;
    let step = floor.partial + floor.near * below;
    if (hinge !== null) {
      step += floor.far * twoBelow;
      const turn = floor.turnPerDrift * (step - below) - floor.turnPerLowerDrift * (below - twoBelow);
      if (hinge.leavesBranch(turn)) leaving ??= floor;
    }
    if (floor.frame.leavesBranch(step - below)) leaving ??= floor;
    floor.step = step;
    twoBelow = below;
    below = step;
  }
  return leaving;
}

/** Sets each floor's `step` to its response to these forces, under the last factorisation. */
export function solve(floors: Floor[], forces: ArrayLike<number>): void {
  for (let index = 0; index < floors.length; index++) floors[index].load = forces[index];
  eliminate(floors[floors.length - 1]);
  substitute(floors[0]);
}
