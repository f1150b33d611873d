import { type Random, standardNormal } from "@/lib/numerics/random";
import type { Progress } from "@/lib/threads/progress";

/** Every gene runs from 0 to 1. */
export interface Individual {
  genes: number[];
  misfit: number;
}

export interface Evolution {
  best: Individual;
  /** The least misfit of each generation. */
  history: number[];
}

interface Breeding {
  generations: number;
  /** Stop once the misfit is this small. */
  goodEnough: number;
  random: Random;
  progress: Progress;
}

export const POPULATION = 100;
const CROSSOVER_SHARE = 0.8;

const clamp = (gene: number): number => Math.min(1, Math.max(0, gene));

/** A child on the line through its parents, or beyond either: good designs lie along narrow, slanting valleys. */
function crossover(mother: number[], father: number[], random: Random): number[] {
  const along = -0.75 + 2.5 * random();
  return mother.map((gene, at) => clamp(gene + (along + 0.15 * standardNormal(random)) * (father[at] - gene)));
}

/** Moves one gene, by anything from a nudge to its whole range. */
function mutate(genes: number[], random: Random): number[] {
  const at = Math.floor(random() * genes.length);
  return genes.with(at, clamp(genes[at] + 0.5 * 0.01 ** random() * standardNormal(random)));
}

/** Each child takes its first parent's place if it is fitter, which keeps the best and keeps variety. */
export function evolve(founders: number[][], misfitOf: (genes: number[]) => number, breeding: Breeding): Evolution {
  const { generations, goodEnough, random, progress } = breeding;
  const born = (genes: number[]): Individual => ({ genes, misfit: misfitOf(genes) });
  const ranked = (individuals: Individual[]): Individual[] => individuals.sort((a, b) => a.misfit - b.misfit || 0);
  let population = ranked(founders.map(born));
  const history = [population[0].misfit];
  while (history.length <= generations && population[0].misfit > goodEnough) {
    const parents = population;
    // The fitter, the likelier to be chosen.
    const mate = (): number[] => parents[Math.floor(random() ** 3 * parents.length)].genes;
    population = ranked(
      parents.map((parent) => {
        const child = born(
          random() < CROSSOVER_SHARE ? crossover(parent.genes, mate(), random) : mutate(parent.genes, random),
        );
        return child.misfit < parent.misfit ? child : parent;
      }),
    );
    progress(history.length / generations);
    history.push(population[0].misfit);
  }
  return { best: population[0], history };
}
