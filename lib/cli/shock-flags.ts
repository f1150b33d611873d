import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "@/lib/formats/input-error";
import type { ReadingOf } from "@/lib/formats/reading";
import type { Origin, Shock, Vs30Points } from "@/lib/shaking/shock";
import { stationKey, withStationVs30 } from "@/lib/shaking/site-vs30";
import type { StationFlag } from "@/lib/shaking/station-checks";
import { validateShock } from "@/lib/shaking/validate-shock";
import { type ReadFlags, readPath } from "./read-flags";

/** The depth that catalogues give a shallow earthquake when they cannot tell. */
const USUAL_DEPTH_KM = 10;

/** What the command line says of one shock. */
interface ShockSources {
  stations?: string;
  rupture?: string;
  epicentre?: Origin;
  usgs?: string;
}

/** What commander makes of the flags below. */
export interface ShockFlags extends Pick<ReadFlags, "pgaUnit" | "crs"> {
  /** One entry for each flag, in the order typed. */
  shockWords?: ShockSources[];
  vs30?: string[];
  keepStations?: string[];
  usgsUrl?: string;
}

function parseEpicentre(text: string): Origin {
  const numbers = text.split(",").map((part) => (part.trim() ? Number(part) : Number.NaN));
  if (numbers.length < 3 || numbers.length > 4 || !numbers.every(Number.isFinite)) {
    throw new InvalidArgumentError(
      "Expected longitude,latitude,magnitude and perhaps a depth in km: 37.02,37.22,7.8,10.",
    );
  }
  const [lon, lat, magnitude, depthKm = USUAL_DEPTH_KM] = numbers;
  return { lon, lat, magnitude, depthKm, rakeDeg: null, time: null };
}

export function addShockFlags(command: Command): Command {
  // Commander keeps each flag's values apart, and here their order across flags says what belongs together.
  const inOrder =
    (describe: (text: string) => ShockSources) =>
    (text: string): string => {
      command.setOptionValue("shockWords", [...(command.getOptionValue("shockWords") ?? []), describe(text)]);
      return text;
    };
  return command
    .option(
      "--stations <file>",
      "the station table of a shock; repeat it for each shock",
      inOrder((stations) => ({ stations })),
    )
    .option(
      "--rupture <file>",
      "the ShakeMap rupture of the --stations before it",
      inOrder((rupture) => ({ rupture })),
    )
    .option(
      "--epicentre <lon,lat,magnitude[,depth]>",
      "in place of a --rupture",
      inOrder((text) => ({ epicentre: parseEpicentre(text) })),
    )
    .option(
      "--usgs <id>",
      "download a shock's origin, rupture and stations, such as us6000jllz",
      inOrder((usgs) => ({ usgs })),
    )
    .addOption(new Option("--usgs-url <address>", "a mirror of the USGS earthquake service").env("AFTERMAP_USGS_URL"))
    .option("--vs30 <file>", "a Vs30 grid or a register of stations; repeatable", (path, paths: string[] = []) => [
      ...paths,
      path,
    ])
    .option(
      "--keep-stations <codes>",
      "use these stations although a check flags them: 0208,0214",
      (text, codes: string[] = []) => [...codes, ...text.split(",").filter((code) => code.trim())],
    );
}

function groupIntoShocks(words: ShockSources[]): ShockSources[] {
  if (words.length === 0)
    throw new InputError("Describe the earthquake with --stations, --rupture, --epicentre or --usgs.");
  const isSource = (word: ShockSources | undefined): boolean => Boolean(word?.rupture ?? word?.epicentre);
  if (isSource(words[0]) && words.some(({ stations }) => stations)) {
    if (words.length === 2) return [{ ...words[0], ...words[1] }];
    throw new InputError(
      "With several shocks, put each --rupture or --epicentre after the --stations that it belongs to.",
    );
  }
  const shocks: ShockSources[] = [];
  for (const [at, word] of words.entries()) {
    if (isSource(word) && words[at - 1]?.stations) Object.assign(shocks[shocks.length - 1], word);
    else shocks.push({ ...word });
  }
  return shocks;
}

/** `--crs` is mostly meant for the buildings, so it applies to these files only if they cannot be read without it. */
async function readPoints<Kind extends "stations" | "vs30">(
  path: string,
  kind: Kind,
  { pgaUnit, crs }: ShockFlags,
): Promise<ReadingOf<Kind>> {
  try {
    return await readPath(path, { kind, pgaUnit });
  } catch (error) {
    if (crs && error instanceof InputError && error.needs === "crs") return readPath(path, { kind, pgaUnit, crs });
    throw error;
  }
}

async function readUsgsShock(id: string, { usgsUrl }: ShockFlags): Promise<Shock> {
  const { downloadUsgsEvent } = await import("@/lib/shaking/usgs-event");
  const folder = await mkdtemp(join(tmpdir(), "aftermap-usgs-"));
  try {
    const { title, stations, rupture, notes } = await downloadUsgsEvent(
      id,
      folder,
      usgsUrl ? { baseUrl: usgsUrl } : {},
    );
    for (const line of [`USGS: ${title}`, ...notes]) console.error(line);
    return await readShock({ stations: stations?.path, rupture: rupture.path }, {});
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function readShock({ stations, rupture, epicentre, usgs }: ShockSources, flags: ShockFlags): Promise<Shock> {
  if (usgs !== undefined) return readUsgsShock(usgs, flags);
  const table = stations === undefined ? null : await readPoints(stations, "stations", flags);
  const outlined = rupture === undefined ? null : (await readPath(rupture, { kind: "rupture" })).rupture;
  const origin = epicentre ?? table?.origin;
  return { stations: table?.stations ?? [], rupture: outlined ?? (origin ? { origin, rings: [] } : null) };
}

/** The shocks in the order typed, with their stations' missing Vs30 filled in from the `--vs30` files. */
export async function readShocks(flags: ShockFlags): Promise<{ shocks: Shock[]; vs30: Vs30Points[] }> {
  const { shockWords = [], keepStations = [] } = flags;
  const groups = groupIntoShocks(shockWords);
  const vs30: Vs30Points[] = [];
  for (const path of flags.vs30 ?? []) vs30.push((await readPoints(path, "vs30", flags)).points);
  const shocks: Shock[] = [];
  for (const sources of groups) {
    const shock = await readShock(sources, flags);
    validateShock(shock);
    shocks.push({ ...shock, stations: withStationVs30(shock.stations, vs30), restoredStations: keepStations });
  }
  const known = new Set(shocks.flatMap(({ stations }) => stations.map(({ code }) => stationKey(code))));
  const unknown = keepStations.filter((code) => !known.has(stationKey(code)));
  if (unknown.length > 0)
    throw new InputError(`--keep-stations names ${unknown.join(", ")}, which no station table lists.`);
  return { shocks, vs30 };
}

/** One line on standard error for each flagged station. */
export function reportFlags(flagged: StationFlag[], prefix = ""): void {
  for (const { code, reason, restored } of flagged) {
    console.error(`${prefix}Station ${code}${restored ? ", kept on request" : ""}: ${reason}`);
  }
}
