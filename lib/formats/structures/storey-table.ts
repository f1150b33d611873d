import { foldText } from "@/lib/damage/fold-text";
import { GAL_PER_G } from "@/lib/shaking/ground-motion";
import { requireWithin } from "@/lib/structures/model";
import { STOREY_STATES, stateOfFactor } from "@/lib/structures/storeys/damage-factor";
import type { StoreyInput, StoreySample } from "@/lib/structures/storeys/storey-sample";
import { InputError } from "../input-error";
import type { InputFile } from "../reading";
import type { OutputColumn } from "../write-table";
import { type Column, FORCE, LENGTH, MASS, STIFFNESS, STOREY } from "./columns";
import { readTable, storeyNumber, type TableRow } from "./table";

const INPUTS: Record<StoreyInput, Column> = {
  massT: { title: "mass_t", names: "mass|m", units: MASS },
  stiffnessKnPerM: { title: "stiffness_kn_per_m", names: "stiffness|k", units: STIFFNESS },
  capacityKn: { title: "capacity_kn", names: "capacity|yield shear|c", units: FORCE },
  // These two have no unit that goes without saying.
  pgaGal: { title: "pga_gal", names: "pga|a", units: { gal: 1, cms2: 1, g: GAL_PER_G, ms2: 100 } },
  energyKj: { title: "energy_kj", names: "(dissipated )?energy|e", units: { kj: 1, knm: 1, j: 0.001, mj: 1000 } },
  displacementM: { title: "displacement_m", names: "(peak |max )?displacement|x", units: LENGTH },
};
const INPUT_KEYS = Object.keys(INPUTS) as StoreyInput[];

const COLUMNS = {
  ...INPUTS,
  record: { title: "record", names: "record(ing)?|ground motion|wave", optional: true },
  storey: { ...STOREY, optional: true },
  state: { title: "state", names: "(damage )?state", optional: true },
  factor: { title: "d0", names: "d0|damage factor", units: { "": 1 }, optional: true },
  simulated: { title: "simulated", names: "simulated", optional: true },
};

const STATE_WORDS = [
  /^(no damage|none|nd)$/,
  /^(slight( damage)?|sd)$/,
  /^(moderate( damage)?|md)$/,
  /^(extensive( damage)?|ed)$/,
  /^(complete( damage| collapse)?|cd)$/,
];

function stateOf(row: TableRow<"state" | "factor">): number | null {
  if (!row.text("state")) {
    const factor = row.optional("factor");
    return factor === undefined ? null : stateOfFactor(factor);
  }
  const state = STATE_WORDS.findIndex((words) => words.test(foldText(row.text("state"))));
  if (state >= 0) return state;
  throw new InputError(
    `${row.where}: the state is "${row.text("state")}". Expected one of: ${STOREY_STATES.join(", ")}.`,
  );
}

/** The six inputs of each storey, with its state or its D0 where that is known. */
export function readStoreySamples(file: InputFile): Promise<StoreySample[]> {
  return readTable(file, COLUMNS, (table) => {
    return table.rows.map((row) => {
      for (const key of INPUT_KEYS) requireWithin(`${row.where}: ${INPUTS[key].title}`, row.number(key), 0, 1e15);
      return {
        ...(Object.fromEntries(INPUT_KEYS.map((key) => [key, row.number(key)])) as Record<StoreyInput, number>),
        recording: row.text("record") || null,
        storey: table.has("storey") ? storeyNumber(row) : null,
        state: stateOf(row),
        simulated: /^(yes|true|1)$/i.test(row.text("simulated")),
      };
    });
  });
}

/** The table that `readStoreySamples` reads. */
export function sampleColumns(samples: StoreySample[]): OutputColumn[] {
  return [
    { name: "record", values: samples.map(({ recording }) => recording ?? "") },
    ...(samples.every(({ storey }) => storey)
      ? [{ name: "storey", values: samples.map(({ storey }) => storey ?? 0) }]
      : []),
    ...INPUT_KEYS.map((key) => ({
      name: INPUTS[key].title,
      values: samples.map((sample) => sample[key]),
      decimals: 6,
    })),
    { name: "state", values: samples.map(({ state }) => (state === null ? "" : STOREY_STATES[state])) },
    { name: "simulated", values: samples.map(({ simulated }) => (simulated ? "yes" : "no")) },
  ];
}

export function classifiedColumns(storeys: (StoreySample & { probability: number })[]): OutputColumn[] {
  const columns = sampleColumns(storeys).map((column) =>
    column.name === "state" ? { ...column, name: "predicted_state" } : column,
  );
  return [...columns, { name: "probability", values: storeys.map(({ probability }) => probability), decimals: 3 }];
}
