import { InputError } from "@/lib/formats/input-error";
import { sum } from "@/lib/numerics/vectors";
import type { StructureModel } from "../model";
import { factor, solve } from "./banded";
import { buildFloors, type Floor } from "./floor";

export interface Mode {
  periodS: number;
  /** Floor by floor, largest 1, with the roof positive. */
  shape: number[];
  /** Γ, for this shape. */
  participation: number;
  /** Effective modal mass over total mass. */
  massShare: number;
}

const RELATIVE_WIDTH = 1e-10;

/** ω² of the lowest modes, by bisection: K − ω² M has one negative pivot for each mode below ω (Sturm). */
function eigenvalues(floors: Floor[], count: number): number[] {
  const modesBelow = (value: number): number => factor(floors[floors.length - 1], -value, 0);
  if (modesBelow(0) > 0) {
    throw new InputError(
      "The model buckles under its own weight. Check that masses are in tonnes and stiffness in kN/m.",
    );
  }
  const values: number[] = [];
  let low = 0;
  for (let mode = 1; mode <= Math.min(count, floors.length); mode++) {
    // An irrational start keeps the trials off round values, where a pivot could be exactly zero.
    let high = 2 * low || Math.SQRT2;
    while (modesBelow(high) < mode) {
      if (high === Infinity)
        throw new InputError("The model's masses and stiffnesses give no period. Check their units.");
      [low, high] = [high, 4 * high];
    }
    while (high - low > RELATIVE_WIDTH * high) {
      const middle = (low + high) / 2;
      if (modesBelow(middle) < mode) low = middle;
      else high = middle;
    }
    values.push((low + high) / 2);
  }
  return values;
}

function periodOf(eigenvalue: number): number {
  return (2 * Math.PI) / Math.sqrt(eigenvalue);
}

/** Longest first. With P-delta they include the softening by gravity. A model has as many as it has storeys. */
export function periodsOf(model: StructureModel, count: number): number[] {
  return eigenvalues(buildFloors(model), count).map(periodOf);
}

export function modesOf(model: StructureModel, count: number): Mode[] {
  const floors = buildFloors(model);
  const masses = floors.map((floor) => floor.mass);
  return eigenvalues(floors, count).map((eigenvalue) => {
    // Inverse iteration from just beside the eigenvalue gains six digits a pass.
    factor(floors[floors.length - 1], -eigenvalue * (1 - 1e-6), 0);
    let shape = floors.map((_, index) => Math.sqrt(index + 1));
    for (let pass = 0; pass < 4; pass++) {
      solve(
        floors,
        shape.map((value, index) => value * masses[index]),
      );
      const steps = floors.map((floor) => floor.step);
      const largest = Math.max(...steps.map(Math.abs)) * (steps[steps.length - 1] < 0 ? -1 : 1);
      shape = steps.map((step) => step / largest);
    }
    const moment = (power: number): number => sum(shape.map((value, index) => masses[index] * value ** power));
    const participation = moment(1) / moment(2);
    return { periodS: periodOf(eigenvalue), shape, participation, massShare: (participation * moment(1)) / moment(0) };
  });
}

/** C = `ofMass` × M + `ofInitial` × the initial stiffness of frame and core. */
export interface Rayleigh {
  ofMass: number;
  ofInitial: number;
}

/** A mode that the model is too short to have stands for its highest. */
export function rayleighOf(model: StructureModel): Rayleigh {
  const { ratio, modes } = model.damping;
  const periods = periodsOf(model, Math.max(...modes));
  const [first, second] = modes.map((mode) => (2 * Math.PI) / periods[Math.min(mode, periods.length) - 1]);
  return { ofMass: (2 * ratio * first * second) / (first + second), ofInitial: (2 * ratio) / (first + second) };
}
