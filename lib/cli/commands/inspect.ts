import type { Command } from "commander";
import type { Label } from "@/lib/damage/buildings";
import { positionWarnings } from "@/lib/formats/position-warnings";
import type { Reading } from "@/lib/formats/reading";
import { summarise } from "@/lib/formats/summarise";
import { checkStations } from "@/lib/shaking/station-checks";
import { addKindFlag, addReadFlags, type ReadFlags, readOptionsOf, readPath } from "../read-flags";

interface Flags extends ReadFlags {
  json?: boolean;
  rupture?: string;
  boundaries?: string;
}

const MOST_LINES = 20;

function labelLine({ text, scale, range, count }: Label): string {
  const span = range && range.low !== range.high ? `, from ${range.low} to ${range.high}` : "";
  return `${count} × "${text}": ${range ? `${range.grade}${span} (${scale})` : (scale ?? "not known")}`;
}

function print(summary: Record<string, unknown>, lists: Record<string, string[]>): void {
  const plain = (value: unknown): string => {
    if (Array.isArray(value)) return value.join(", ");
    return typeof value === "object"
      ? Object.entries(value ?? {})
          .map(([key, item]) => `${key} ${item}`)
          .join(", ")
      : String(value);
  };
  for (const [key, value] of Object.entries(summary)) {
    const name = key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
    const lines = lists[key];
    if (lines)
      console.log(
        [
          `${name}: ${lines.length}`,
          ...lines.slice(0, MOST_LINES),
          ...(lines.length > MOST_LINES ? ["… (--json lists them all)"] : []),
        ].join("\n  "),
      );
    else if (plain(value)) console.log(`${name}: ${plain(value)}`);
  }
}

async function inspect(paths: string[], flags: Flags): Promise<void> {
  const reading: Reading = await readPath(paths, readOptionsOf(flags), { quiet: true });
  const rupture = flags.rupture ? (await readPath(flags.rupture, { kind: "rupture" })).rupture : null;
  const boundaries = flags.boundaries ? (await readPath(flags.boundaries, { kind: "boundaries" })).boundaries : [];
  if ("table" in reading)
    reading.warnings.push(...positionWarnings(reading.table, { ruptures: rupture ? [rupture] : [], boundaries }));

  const summary = summarise(reading);
  const flagged = reading.kind === "stations" ? checkStations({ stations: reading.stations, rupture }) : undefined;
  if (flagged) summary.flagged = flagged.map(({ code, reason }) => ({ code, reason }));
  if (flags.json) console.log(JSON.stringify(summary, null, 2));
  else {
    print(summary, {
      labels: "table" in reading ? reading.table.labels.map(labelLine) : [],
      flagged: flagged?.map(({ code, reason }) => `${code}: ${reason}`) ?? [],
      skipped: reading.skipped.map(({ where, reason }) => `${where}: ${reason}`),
      warnings: reading.warnings,
    });
  }
}

export function register(program: Command): void {
  const command = program
    .command("inspect")
    .description("say what a file holds, how it is read, and what is skipped")
    .argument("<file...>", "a file or folder, or several to be read as one")
    .option("--json", "print JSON")
    .option("--rupture <file>", "check the stations' readings, or the buildings' positions, against this rupture")
    .option("--boundaries <file>", "check that each building lies in the province or district that its row names");
  addReadFlags(addKindFlag(command)).action(inspect);
}
