import type { Floor } from "./floor";
import type { Rayleigh } from "./modes";

/** Relative energies (Uang and Bertero 1990). `input` and `gravity` together equal the other four. */
export interface EnergyKj {
  input: number;
  /** Released by the weight as the building leans. */
  gravity: number;
  kinetic: number;
  damping: number;
  elastic: number;
  dissipated: number;
}

/** Adds up each kind of energy on its own, so their balance checks the solver. */
export class EnergyAccount {
  private input = 0;
  private damped = 0;
  private floors: Floor[] = [];

  constructor(
    private readonly damping: Rayleigh,
    private readonly stepS: number,
  ) {}

  addStep(floors: Floor[], groundAcceleration: number): void {
    this.floors = floors;
    for (const floor of floors) {
      const { mass, step, frame, hinge } = floor;
      const straining =
        frame.initialStiffness * floor.driftStep ** 2 + (hinge?.initialStiffness ?? 0) * floor.turnStep ** 2;
      this.input -= mass * groundAcceleration * step;
      this.damped += (this.damping.ofMass * mass * step ** 2 + this.damping.ofInitial * straining) / this.stepS;
    }
  }

  totals(): EnergyKj {
    const energy = { input: this.input, gravity: 0, kinetic: 0, damping: this.damped, elastic: 0, dissipated: 0 };
    for (const { mass, scaledVelocity, leaning, frame, hinge } of this.floors) {
      energy.gravity += 0.5 * leaning * frame.deformation ** 2;
      energy.kinetic += 0.5 * mass * ((scaledVelocity * this.stepS) / 4) ** 2;
      for (const spring of hinge ? [frame, hinge] : [frame]) {
        energy.elastic += spring.storedEnergy();
        energy.dissipated += spring.dissipatedEnergy();
      }
    }
    return energy;
  }
}
