import type { Sites, TextColumn } from "@/lib/damage/buildings";
import { seededRandom, standardNormal } from "@/lib/numerics/random";
import type { Rupture, Station } from "@/lib/shaking/shock";
import { MAIN_SHOCKS, TOWNS, toDegrees } from "./geography";
import { laySettlements, plotOf } from "./settlements";
import { randomField, record, stationSites, trueShaking } from "./true-shaking";

export interface SimulationSettings {
  seed: number;
  buildingCount: number;
  /** About this share of the buildings is surveyed, street by street. */
  surveyedShare?: number;
}

export interface SimulatedEvent {
  shocks: { name: string; stations: Station[]; rupture: Rupture }[];
  buildings: Sites & { ids: string[] };
  /** The true grade of every building. */
  grades: Int8Array;
  surveyed: Uint8Array;
}

const TYPES = [
  { name: "reinforced concrete", weakness: 0, maxStoreys: 9 },
  { name: "masonry", weakness: 0.7, maxStoreys: 3 },
  { name: "adobe", weakness: 1.3, maxStoreys: 2 },
];
/** Where each grade above `none` begins on the latent scale. */
const THRESHOLDS = [0, 1.7, 2.2, 3.7, 4.1];
const MEDIAN_GAL_FOR_DAMAGE = 230;
const BUILDINGS_PER_WALK = 30;

/** The places and the two origins are real. Stations, buildings and damage are simulated. */
export function simulateEvent({ seed, buildingCount, surveyedShare = 0.15 }: SimulationSettings): SimulatedEvent {
  const random = seededRandom(seed);
  const sites = stationSites(random);
  const fields = MAIN_SHOCKS.map(({ rupture }) => trueShaking(rupture, random));
  const shocks = MAIN_SHOCKS.map((shock, index) => ({
    ...shock,
    stations: sites.map((site) => record(site, fields[index], random)),
  }));

  const column = (values: string[]): TextColumn => ({ values, codes: new Uint32Array(buildingCount) });
  const provinces = [...new Set(TOWNS.map((town) => town.province))];
  const traits = {
    province: column(provinces),
    district: column(TOWNS.map((town) => town.district)),
    building_type: column(TYPES.map((type) => type.name)),
    storeys: column(Array.from({ length: TYPES[0].maxStoreys }, (_, index) => String(index + 1))),
  };
  const lon = new Float64Array(buildingCount);
  const lat = new Float64Array(buildingCount);
  const grades = new Int8Array(buildingCount);
  const surveyed = new Uint8Array(buildingCount);

  const groundQuality = randomField(2.5, random);
  let row = 0;
  for (const settlement of laySettlements(buildingCount, random)) {
    const { centre, isVillage, townIndex } = settlement;
    const lnPga = Math.max(...fields.map((field) => field(centre)));
    const demand =
      1.7 * (lnPga - Math.log(MEDIAN_GAL_FOR_DAMAGE)) + 0.5 * groundQuality(centre) + 0.3 * standardNormal(random);
    let walked = false;
    for (let plot = 0; plot < settlement.buildingCount; plot++, row++) {
      if (plot % BUILDINGS_PER_WALK === 0) walked = random() < surveyedShare;
      const draw = random() + (isVillage ? 0.45 : 0);
      const type = draw < 0.72 ? 0 : draw < 1.15 ? 1 : 2;
      const storeys = Math.floor(random() ** 1.5 * TYPES[type].maxStoreys);
      const luck = random();
      const latent = demand + TYPES[type].weakness + 0.08 * storeys + Math.log(luck / (1 - luck));
      [lon[row], lat[row]] = toDegrees(plotOf(settlement, plot, random));
      grades[row] = THRESHOLDS.filter((threshold) => latent > threshold).length;
      surveyed[row] = Number(walked);
      traits.province.codes[row] = provinces.indexOf(TOWNS[townIndex].province);
      traits.district.codes[row] = townIndex;
      traits.building_type.codes[row] = type;
      traits.storeys.codes[row] = storeys;
    }
  }
  const ids = Array.from({ length: buildingCount }, (_, index) => `SIM-${index + 1}`);
  return { shocks, buildings: { ids, lon, lat, traits }, grades, surveyed };
}
