import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { GRADE_NAMES, GRADES } from "@/lib/damage/grades";
import type { InputFile } from "@/lib/formats/reading";
import { type OutputColumn, writeTable } from "@/lib/formats/write-table";
import { indexesWhere } from "@/lib/register/match";
import { takeSites } from "@/lib/register/register";
import type { Rupture } from "@/lib/shaking/shock";
import type { SimulatedEvent } from "./simulate-event";

export interface SimulatedFiles {
  shocks: { stations: InputFile; rupture: InputFile }[];
  survey: InputFile;
  inventory: InputFile;
}

export interface FileChoices {
  /** The survey's extension. */
  surveyFormat?: string;
  /** False leaves the surveyed buildings out of the inventory. */
  inventoryHoldsAll?: boolean;
}

export const SIMULATED_SURVEY_DATE = "2023-02-09";

function shakeMapRupture({ origin: { lon, lat, depthKm, magnitude, rakeDeg, time }, rings }: Rupture): object {
  return {
    type: "FeatureCollection",
    metadata: {
      reference: "Simulated: an approximate trace",
      lon,
      lat,
      depth: depthKm,
      mag: magnitude,
      rake: rakeDeg,
      time,
    },
    features: [{ type: "Feature", properties: {}, geometry: { type: "MultiPolygon", coordinates: [rings] } }],
  };
}

/** Writes the files that an analyst would be sent. */
export async function writeSimulatedEvent(
  event: SimulatedEvent,
  folder: string,
  { surveyFormat = "kmz", inventoryHoldsAll = true }: FileChoices = {},
): Promise<SimulatedFiles> {
  await mkdir(folder, { recursive: true });
  const file = (name: string): InputFile => ({ name: `simulated-${name}`, path: join(folder, `simulated-${name}`) });
  const table = async (name: string, columns: OutputColumn[]): Promise<InputFile> => {
    await writeTable(file(name).path, columns);
    return file(name);
  };

  const shocks: SimulatedFiles["shocks"] = [];
  for (const [index, { stations, rupture }] of event.shocks.entries()) {
    const columns = {
      lon: "lon",
      lat: "lat",
      pga_ns_gal: "pgaNsGal",
      pga_ew_gal: "pgaEwGal",
      pga_ud_gal: "pgaUdGal",
      vs30: "vs30",
    } as const;
    const ruptureFile = file(`rupture-${index + 1}.json`);
    await writeFile(ruptureFile.path, JSON.stringify(shakeMapRupture(rupture)));
    shocks.push({
      rupture: ruptureFile,
      stations: await table(`stations-${index + 1}.csv`, [
        { name: "code", values: stations.map(({ code }) => code) },
        ...Object.entries(columns).map(([name, key]) => ({
          name,
          values: stations.map((station) => station[key] ?? Number.NaN),
        })),
      ]),
    });
  }

  const buildings = (wanted: (row: number) => boolean, isGraded: boolean): OutputColumn[] => {
    const rows = Uint32Array.from(indexesWhere(event.grades.length, wanted));
    const { lon, lat, traits } = takeSites(event.buildings, rows);
    const damage = { values: GRADES.map((grade) => GRADE_NAMES[grade]), codes: rows.map((row) => event.grades[row]) };
    return [
      { name: "id", values: Array.from(rows, (row) => event.buildings.ids[row]) },
      { name: "lon", values: lon },
      { name: "lat", values: lat },
      ...(isGraded ? [{ name: "damage", values: damage }] : []),
      ...Object.entries(traits).map(([name, values]) => ({ name, values })),
    ];
  };
  return {
    shocks,
    survey: await table(
      `survey.${surveyFormat}`,
      buildings((row) => event.surveyed[row] === 1, true),
    ),
    inventory: await table(
      "inventory.csv",
      buildings((row) => inventoryHoldsAll || event.surveyed[row] === 0, false),
    ),
  };
}
