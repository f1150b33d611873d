import type { Degradation } from "../model";

/** A straight piece of a force-deformation path: force = slope × deformation + intercept, from `low` to `high`. */
export interface Branch {
  slope: number;
  intercept: number;
  low: number;
  high: number;
  /** 1 or -1 where the branch can be followed only that way, 0 where it is elastic. */
  direction: number;
}

/** A piecewise linear law. It hears only of reversals, so following a branch costs it nothing. */
export interface Hysteresis {
  readonly yieldDeformation: number;
  /** Notes that the spring got this far along a one-way branch, and would unload from here. */
  reach(deformation: number, force: number, direction: number): void;
  branchAt(deformation: number): Branch;
  unloadingStiffness(): number;
}

function through(deformation: number, force: number, slope: number, ends: [number, number], direction: number): Branch {
  return { slope, intercept: force - slope * deformation, low: Math.min(...ends), high: Math.max(...ends), direction };
}

/** Kinematic hardening: the elastic range keeps its width and moves with the yielding. */
export class Bilinear implements Hysteresis {
  readonly yieldDeformation: number;
  private centre = 0;

  constructor(
    private readonly stiffness: number,
    private readonly strength: number,
    private readonly hardening: number,
  ) {
    this.yieldDeformation = strength / stiffness;
  }

  reach(deformation: number, _force: number, direction: number): void {
    this.centre = deformation - direction * this.yieldDeformation;
  }

  branchAt(deformation: number): Branch {
    const low = this.centre - this.yieldDeformation;
    const high = this.centre + this.yieldDeformation;
    const slope = this.hardening * this.stiffness;
    const intercept = (1 - this.hardening) * this.strength;
    if (deformation > high) return { slope, intercept, low: high, high: Infinity, direction: 1 };
    if (deformation < low) return { slope, intercept: -intercept, low: -Infinity, high: low, direction: -1 };
    return { slope: this.stiffness, intercept: (slope - this.stiffness) * this.centre, low, high, direction: 0 };
  }

  unloadingStiffness(): number {
    return this.stiffness;
  }
}

/** Clough's reloading towards the furthest point so far, Takeda's softer unloading, and a backbone that falls. */
export class PeakOriented implements Hysteresis {
  readonly yieldDeformation: number;
  /** The furthest deformation on each side, both positive. */
  private readonly peaks: [negative: number, positive: number];
  private reversal: { deformation: number; force: number; side: number } | null = null;

  constructor(
    private readonly stiffness: number,
    private readonly strength: number,
    private readonly hardening: number,
    private readonly degradation: Degradation,
  ) {
    this.yieldDeformation = strength / stiffness;
    this.peaks = [this.yieldDeformation, this.yieldDeformation];
  }

  reach(deformation: number, force: number, side: number): void {
    this.reversal = { deformation, force, side };
    this.peaks[side > 0 ? 1 : 0] = Math.max(this.peak(side), side * deformation);
  }

  branchAt(deformation: number): Branch {
    if (!this.reversal) {
      const limit = this.yieldDeformation;
      if (Math.abs(deformation) > limit) return this.backbone(Math.abs(deformation), Math.sign(deformation));
      return through(0, 0, this.stiffness, [-limit, limit], 0);
    }
    const { deformation: start, force, side } = this.reversal;
    if (side * (deformation - start) > 0) return this.reloading(deformation, start, force, side);
    const slope = this.unloadingStiffness();
    const unloaded = start - force / slope;
    if (side * (deformation - unloaded) < 0) return this.reloading(deformation, unloaded, 0, -side);
    return through(start, force, slope, [start, unloaded], 0);
  }

  unloadingStiffness(): number {
    const peak = this.peak(this.reversal?.side ?? 1);
    const softened = this.stiffness * (peak / this.yieldDeformation) ** -this.degradation.unloadingExponent;
    // Unloading more gently than the secant would give back more energy than went in.
    return Math.max(softened, this.backboneForce(peak) / peak);
  }

  private peak(side: number): number {
    return this.peaks[side > 0 ? 1 : 0];
  }

  private reloading(deformation: number, start: number, force: number, side: number): Branch {
    const peak = this.peak(side);
    if (side * deformation > peak) return this.backbone(side * deformation, side, peak);
    const slope = (side * this.backboneForce(peak) - force) / (side * peak - start);
    return through(start, force, slope, [start, side * peak], side);
  }

  private backboneForce(size: number): number {
    const { slope, intercept } = this.backbone(size, 1);
    return slope * size + intercept;
  }

  /** The piece that holds a deformation of this size, cut off below `from`. */
  private backbone(size: number, side: number, from = 0): Branch {
    const { stiffness, strength, yieldDeformation } = this;
    const { capDuctility, softening, residualStrength } = this.degradation;
    const cap = capDuctility * yieldDeformation;
    const capForce = strength + this.hardening * stiffness * (cap - yieldDeformation);
    const spent = cap + (capForce - residualStrength * strength) / (softening * stiffness);
    const piece = (start: number, force: number, slope: number, end: number): Branch =>
      through(side * start, side * force, slope, [side * Math.max(start, from), side * end], side);
    if (size <= cap) return piece(yieldDeformation, strength, this.hardening * stiffness, cap);
    if (size <= spent) return piece(cap, capForce, -softening * stiffness, spent);
    return piece(spent, residualStrength * strength, 0, Infinity);
  }
}
