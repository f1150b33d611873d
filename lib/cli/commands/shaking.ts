import { type Command, Option } from "commander";
import { checkOutputPath, type OutputColumn, writeTable } from "@/lib/formats/write-table";
import { GROUND_MOTION_MODELS, type GroundMotionModel } from "@/lib/shaking/ground-motion";
import { mmiOf } from "@/lib/shaking/intensity";
import { type ShakingValues, shakingAt } from "@/lib/shaking/shaking";
import { DEFAULT_VS30 } from "@/lib/shaking/site-vs30";
import { addReadFlags, type ReadFlags, readOptionsOf, readPath } from "../read-flags";
import { addShockFlags, readShocks, reportFlags, type ShockFlags } from "../shock-flags";

interface Flags extends ShockFlags, ReadFlags {
  sites: string;
  out: string;
  gmm: GroundMotionModel;
  exactStations?: boolean;
  defaultVs30: number;
  details?: boolean;
}

function columnsOf({ rjbKm, lnPgaG, lnSigma }: ShakingValues, prefix = ""): OutputColumn[] {
  return [
    { name: `${prefix}rjb_km`, values: rjbKm, decimals: 3 },
    { name: `${prefix}ln_pga_g`, values: lnPgaG, decimals: 4 },
    ...(lnSigma ? [{ name: `${prefix}ln_sigma`, values: lnSigma, decimals: 4 }] : []),
  ];
}

async function writeShaking(flags: Flags): Promise<void> {
  await checkOutputPath(flags.out);
  const { shocks, vs30 } = await readShocks(flags);
  const { table } = await readPath(flags.sites, { ...readOptionsOf(flags), kind: "inventory" });
  const { gmm: model, exactStations, defaultVs30 } = flags;
  const shaking = shakingAt(table, shocks, { model, exactStations, vs30, defaultVs30 });

  const several = shocks.length > 1;
  for (const note of shaking.notes) console.error(note);
  for (const [at, { flagged }] of shaking.shocks.entries()) reportFlags(flagged, several ? `Shock ${at + 1}: ` : "");

  const columns: OutputColumn[] = [{ name: "id", values: table.ids }, ...columnsOf(shaking)];
  if (flags.details) {
    columns.push({ name: "mmi", values: shaking.lnPgaG.map(mmiOf), decimals: 1 });
    columns.push({ name: "vs30", values: shaking.vs30, decimals: 0 });
    if (several) columns.push(...shaking.shocks.flatMap((shock, at) => columnsOf(shock, `shock${at + 1}_`)));
  }
  await writeTable(flags.out, columns, table);
}

export function register(program: Command): void {
  const command = program
    .command("shaking")
    .description("estimate peak ground acceleration at sites, with its uncertainty")
    .requiredOption("--sites <file>", "the positions, with a vs30 column if it is known")
    .requiredOption("--out <file>", "the table to write; its extension chooses the format")
    .addOption(new Option("--gmm <model>", "the ground-motion model").choices(GROUND_MOTION_MODELS).default("blend"))
    .option("--exact-stations", "keep every station, and take it as free of error")
    .option("--default-vs30 <m/s>", "the Vs30 wherever none is given", Number, DEFAULT_VS30)
    .option("--details", "add the intensity, the Vs30 used, and each shock's own values");
  addReadFlags(addShockFlags(command)).action(writeShaking);
}
