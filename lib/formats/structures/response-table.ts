import type { Assessment } from "@/lib/structures/assessment";
import { type GradedStorey, STOREY_STATES } from "@/lib/structures/storeys/damage-factor";
import type { OutputColumn } from "../write-table";

/** A row for each storey of each run. */
export function responseColumns(assessments: Assessment[]): OutputColumn[] {
  const rows = assessments.flatMap((run) =>
    run.storeys.map((storey, index) => ({ run, number: index + 1, ...storey })),
  );
  const numbers = (name: string, value: (row: (typeof rows)[number]) => number): OutputColumn => ({
    name,
    values: rows.map(value),
    decimals: 8,
  });
  return [
    { name: "record", values: rows.map(({ run }) => run.records.join(" + ")) },
    numbers("scale", ({ run }) => run.scale),
    { name: "status", values: rows.map(({ run }) => run.status) },
    numbers("storey", (row) => row.number),
    numbers("peak_drift_ratio", (row) => row.peakDriftRatio),
    numbers("end_drift_ratio", (row) => row.endDriftRatio),
    numbers("peak_displacement_m", (row) => row.peakDisplacementM),
    numbers("peak_acceleration_g", (row) => row.peakAccelerationG),
    numbers("dissipated_energy_kj", (row) => row.dissipatedEnergyKj),
    { name: "state", values: rows.map(({ run, state }) => run.stateNames[state]) },
  ];
}

export function factorColumns(storeys: GradedStorey[]): OutputColumn[] {
  return [
    { name: "run", values: storeys.map(({ run }) => run) },
    { name: "storey", values: storeys.map(({ storey }) => storey) },
    { name: "d0", values: storeys.map(({ factor }) => factor) },
    { name: "state", values: storeys.map(({ state }) => STOREY_STATES[state]) },
    { name: "no_rows_for", values: storeys.map(({ missing }) => missing.join(" ")) },
  ];
}
