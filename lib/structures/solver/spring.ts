import type { Hysteresis } from "./hysteresis";

/** A field that starts at 0 is an integer to V8, which throws away the compiled time loop when it first is not. */
export const ZERO: number = -0;

/** Branches overlap by this share of the yield deformation, so rounding cannot leave a spring between two. */
const OVERLAP = 1e-9;

/** A spring that follows one straight branch of its law until a step would take it off. */
export class Spring {
  deformation = ZERO;
  slope = ZERO;
  intercept = ZERO;
  low = ZERO;
  high = ZERO;
  direction = ZERO;
  readonly initialStiffness = ZERO;
  hasYielded = false;
  private readonly overlap = ZERO;
  /** Whether the branch is a trial for the step in hand. */
  private trying = false;
  /** The work done on the spring up to the point that follows. */
  private work = ZERO;
  private workedTo = ZERO;
  private workedForce = ZERO;

  constructor(private readonly law: Hysteresis) {
    this.overlap = Number.isFinite(law.yieldDeformation) ? OVERLAP * law.yieldDeformation : 0;
    this.follow(0);
    this.initialStiffness = this.slope;
  }

  get force(): number {
    return this.slope * this.deformation + this.intercept;
  }

  leavesBranch(step: number): boolean {
    const reached = this.deformation + step;
    return reached > this.high || reached < this.low || step * this.direction < -this.overlap;
  }

  /** Tries the next branch on the way to `deformation + step`, and returns the change in `force`. */
  turn(step: number): number {
    const { deformation, direction, force, overlap } = this;
    if (!this.trying) {
      this.addWork(deformation, force);
      if (direction !== 0) this.law.reach(deformation, force, direction);
      this.trying = true;
    }
    const low = direction > 0 ? Math.max(this.low, deformation - overlap) : this.low;
    const high = direction < 0 ? Math.min(this.high, deformation + overlap) : this.high;
    this.follow(deformation + step > high ? high : low);
    return this.force - force;
  }

  /** Accepts the trial branch, before the step is added to `deformation`. */
  settle(step: number): void {
    if (!this.trying) return;
    this.addWork(this.deformation + step, this.force + this.slope * step);
    this.hasYielded ||= this.direction !== 0;
    this.trying = false;
  }

  /** What unloading would give back. */
  storedEnergy(): number {
    if (this.direction !== 0) this.law.reach(this.deformation, this.force, this.direction);
    return this.force ** 2 / (2 * this.law.unloadingStiffness());
  }

  dissipatedEnergy(): number {
    if (!this.hasYielded) return 0;
    this.addWork(this.deformation, this.force);
    return this.work - this.storedEnergy();
  }

  private addWork(deformation: number, force: number): void {
    this.work += 0.5 * (this.workedForce + force) * (deformation - this.workedTo);
    this.workedTo = deformation;
    this.workedForce = force;
  }

  private follow(deformation: number): void {
    const branch = this.law.branchAt(deformation);
    this.slope = branch.slope;
    this.intercept = branch.intercept;
    this.low = branch.low - this.overlap;
    this.high = branch.high + this.overlap;
    this.direction = branch.direction;
  }
}
