import type { Random } from "@/lib/numerics/random";
import { type PlaneKm, stepFrom, TOWNS, toPlane } from "./geography";

/** A neighbourhood or a village: one street grid. */
export interface Settlement {
  townIndex: number;
  centre: PlaneKm;
  streetAngle: number;
  buildingCount: number;
  isVillage: boolean;
}

const NEIGHBOURHOOD_BUILDINGS = 240;
const VILLAGE_BUILDINGS = 50;
const VILLAGE_SHARE = 0.2;
const PLOT_KM = 0.026;
const STREET_KM = 0.016;
/** A sunflower spiral with this step keeps neighbourhoods from overlapping. */
const SPIRAL_STEP_KM = 0.42;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

function sizes(total: number, usual: number): number[] {
  return Array.from({ length: Math.ceil(total / usual) }, (_, index) => Math.min(usual, total - index * usual));
}

export function laySettlements(buildingCount: number, random: Random): Settlement[] {
  const totalWeight = TOWNS.reduce((sum, town) => sum + town.weight, 0);
  let weightSoFar = 0;
  let placed = 0;
  return TOWNS.flatMap((town, townIndex) => {
    weightSoFar += town.weight;
    const count = Math.round((buildingCount * weightSoFar) / totalWeight) - placed;
    placed += count;
    const rural = Math.round(count * VILLAGE_SHARE);
    const settle = (size: number, angle: number, distanceKm: number, isVillage: boolean): Settlement => ({
      townIndex,
      centre: stepFrom(toPlane(town.lon, town.lat), angle, distanceKm),
      streetAngle: Math.PI * random(),
      buildingCount: size,
      isVillage,
    });
    const urban = sizes(count - rural, NEIGHBOURHOOD_BUILDINGS).map((size, index) =>
      settle(size, index * GOLDEN_ANGLE, SPIRAL_STEP_KM * Math.sqrt(index + 0.5), false),
    );
    const edgeKm = SPIRAL_STEP_KM * Math.sqrt(urban.length) + 1.5;
    const villages = sizes(rural, VILLAGE_BUILDINGS).map((size, index, all) =>
      settle(size, index * GOLDEN_ANGLE, edgeKm + 11 * Math.sqrt((index + random()) / all.length), true),
    );
    return [...urban, ...villages];
  });
}

/** Plots stand in blocks of four by two, with streets between them. */
export function plotOf({ centre, streetAngle, buildingCount }: Settlement, index: number, random: Random): PlaneKm {
  const side = Math.ceil(Math.sqrt(buildingCount));
  const offsetKm = (plot: number, blockPlots: number): number =>
    (plot - side / 2) * PLOT_KM + Math.floor((plot - side / 2) / blockPlots) * STREET_KM + 0.006 * (random() - 0.5);
  const alongStreet = stepFrom(centre, streetAngle, offsetKm(index % side, 4));
  return stepFrom(alongStreet, streetAngle + Math.PI / 2, offsetKm(Math.floor(index / side), 2));
}
