import type { Targets } from "@/lib/structures/calibration/targets";
import type { InputFile } from "../reading";
import { FORCE, LENGTH, STOREY } from "./columns";
import { groundUp, readTable } from "./table";

const DEFLECTION = {
  storey: { ...STOREY, optional: true },
  force: { title: "force_kn", names: "(lateral )?(force|load)", units: FORCE },
  displacement: { title: "displacement_m", names: "(storey |story |floor )?displacement", units: LENGTH },
};

const PUSHOVER = {
  displacement: { title: "roof_displacement_m", names: "(roof |top |monitored )?(displacement|displ)", units: LENGTH },
  shear: { title: "base_shear_kn", names: "base (shear|force)|shear", units: FORCE },
};

/** Each floor's lateral force, and its displacement under all of them. */
export function readDeflection(file: InputFile): Promise<Targets["deflection"]> {
  return readTable(file, DEFLECTION, (table) =>
    groundUp(table).map((row) => ({
      forceKn: row.number("force"),
      displacementM: row.number("displacement"),
    })),
  );
}

/** Programs differ in the sign of a reaction, so signs are dropped. */
export function readPushover(file: InputFile): Promise<Targets["pushover"]> {
  return readTable(file, PUSHOVER, ({ rows }) =>
    rows.map((row) => ({
      roofDisplacementM: Math.abs(row.number("displacement")),
      baseShearKn: Math.abs(row.number("shear")),
    })),
  );
}
