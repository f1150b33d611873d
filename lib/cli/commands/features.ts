import type { Command } from "commander";
import { InputError } from "@/lib/formats/input-error";
import { checkOutputPath, writeTable } from "@/lib/formats/write-table";
import { checkStations } from "@/lib/shaking/station-checks";
import { stationFeatureNotes, stationFeatures } from "@/lib/shaking/station-features";
import { addReadFlags, type ReadFlags, readOptionsOf, readPath } from "../read-flags";
import { addShockFlags, readShocks, reportFlags, type ShockFlags } from "../shock-flags";

interface Flags extends ShockFlags, ReadFlags {
  inventory: string;
  out: string;
}

async function writeFeatures(flags: Flags): Promise<void> {
  await checkOutputPath(flags.out);
  const [shock, ...others] = (await readShocks(flags)).shocks;
  if (others.length > 0) throw new InputError("The 66 features describe one shock. Give one --stations.");
  const { table } = await readPath(flags.inventory, { ...readOptionsOf(flags), kind: "inventory" });
  const { features } = stationFeatures(table, shock);

  for (const note of stationFeatureNotes(shock)) console.error(note);
  const flagged = checkStations(shock).filter(({ restored }) => !restored);
  if (flagged.length > 0)
    console.error("The published method uses every station, so these doubtful ones are used too:");
  reportFlags(flagged);
  await writeTable(flags.out, [{ name: "id", values: table.ids }, ...features], table);
}

export function register(program: Command): void {
  const command = program
    .command("features")
    .description("write the 66 features of each building's six nearest stations")
    .requiredOption("--inventory <file>", "the buildings")
    .requiredOption("--out <file>", "the table to write; its extension chooses the format");
  addReadFlags(addShockFlags(command)).action(writeFeatures);
}
