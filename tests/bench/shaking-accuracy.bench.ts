// Hides each sound station within 150 km of the real ruptures in turn, and predicts it from the rest.
import { readInput } from "@/lib/formats/read-input";
import { normalQuantile } from "@/lib/numerics/normal";
import { sourceDistances } from "@/lib/shaking/rupture-distances";
import { type ShakingOptions, shakingAt } from "@/lib/shaking/shaking";
import type { Shock } from "@/lib/shaking/shock";
import { checkStations } from "@/lib/shaking/station-checks";
import { lnReading } from "@/lib/shaking/trend";
import { hasReferenceData, referencePath } from "../support/reference-data";
import { referenceShock, sitesAt } from "../unit/shaking/shaking-fixtures";
import { type Suite, secondsOf } from "./benchmark";

const withoutOutline = ({ rupture }: Shock) => ({ ...rupture, rings: [] });

const METHODS: Record<string, [(shock: Shock) => Shock, ShakingOptions]> = {
  default: [(shock) => shock, {}],
  "Akkar alone": [(shock) => shock, { model: "akkar-2014" }],
  "Kale alone": [(shock) => shock, { model: "kale-2015" }],
  "Akkar with exact stations": [(shock) => shock, { model: "akkar-2014", exactStations: true }],
  "epicentre and stations": [(shock) => ({ ...shock, rupture: withoutOutline(shock) }), {}],
  "stations alone": [(shock) => ({ ...shock, rupture: null }), {}],
  "rupture alone": [(shock) => ({ ...shock, stations: [] }), {}],
  "epicentre alone": [(shock) => ({ stations: [], rupture: withoutOutline(shock) }), {}],
};

export const run: Suite = async ({ report }) => {
  if (!hasReferenceData) return console.log("| Skipped: REFERENCE_DATA is not set | | | | | |");
  const pazarcik = await referenceShock("1-pazarcik");
  const wider = { name: "stations.csv", path: referencePath("shaking", "pazarcik-stations.csv") };
  const tables = {
    Pazarcık: pazarcik,
    Elbistan: await referenceShock("2-elbistan"),
    "Pazarcık, 259 stations": { ...pazarcik, stations: (await readInput(wider, { kind: "stations" })).stations },
  };
  for (const [table, { stations, rupture }] of Object.entries(tables)) {
    const flagged = new Set(checkStations({ stations, rupture }).map(({ index }) => index));
    const sound = stations.filter((_, index) => !flagged.has(index));
    const distances = sourceDistances(rupture, sound);
    const scored = sound.filter((_, index) => distances[index].rjbKm <= 150);
    for (const [method, [reduce, options]] of Object.entries(METHODS)) {
      let [squares, covered] = [0, 0];
      const seconds = await secondsOf(() => {
        for (const hidden of scored) {
          const others = sound.filter((station) => station !== hidden);
          const shock = reduce({ stations: others, rupture, restoredStations: others.map(({ code }) => code) });
          const { lnPgaG, lnSigma } = shakingAt(
            sitesAt([[hidden.lon, hidden.lat]], { vs30: [`${hidden.vs30}`] }),
            [shock],
            options,
          );
          const error = lnReading(hidden) - lnPgaG[0];
          squares += error ** 2;
          covered += Number(Math.abs(error) < normalQuantile(0.95) * lnSigma[0]);
        }
      });
      const remark = `RMS error ${Math.sqrt(squares / scored.length).toFixed(2)}, 90% interval holds ${Math.round((100 * covered) / scored.length)}%`;
      report({ job: `${table}: ${method}`, rows: scored.length, seconds, remark });
    }
  }
};
