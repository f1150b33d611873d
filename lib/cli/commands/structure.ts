import type { Command } from "commander";
import { addCalibrate } from "../structure/calibrate";
import { addIda } from "../structure/ida";
import { addInspection } from "../structure/inspect";
import { addRespond } from "../structure/respond";
import { addStoreys } from "../structure/storeys";

export function register(program: Command): void {
  const structure = program
    .command("structure")
    .description("tall buildings: response, calibration, fragility and storey damage");
  for (const add of [addRespond, addCalibrate, addIda, addStoreys, addInspection]) add(structure);
}
