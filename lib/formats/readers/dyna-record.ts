// The ASCII records of AFAD and ESM: a "DYNA 1.2" header of KEY: value lines, then one sample a line.
import type { Accelerogram, Origin } from "@/lib/shaking/shock";
import type { ByteSource } from "../bytes/byte-source";
import { textOf } from "../bytes/text";
import { InputError } from "../input-error";
import { checkItemLength } from "../limits";
import { parseDate } from "../meaning/parse-date";
import { galPerUnitIn } from "../meaning/pga-columns";
import { componentOf } from "../rows/components";
import { parseNumber } from "../rows/numbers";
import type { Rows } from "../rows/rows";

/** Agencies revise an origin time by seconds. Records further apart than this are of different shocks. */
const SAME_SHOCK_MS = 60_000;

export interface DynaRecord {
  member: string;
  header: Map<string, string>;
  /** Or the reason why it cannot be used. */
  accelerogram: Accelerogram | string;
}

function numberIn(header: Map<string, string>, key: string): number {
  return parseNumber(header.get(key) ?? "");
}

function accelerogramOf(
  header: Map<string, string>,
  lines: string[],
  chosenUnit: string | undefined,
): Accelerogram | string {
  const dataType = header.get("DATA_TYPE") || "acceleration";
  if (!/^acc/i.test(dataType) || /spectr/i.test(dataType))
    return `It holds ${dataType.toLowerCase()}, not an acceleration record.`;
  const component = componentOf(header.get("STREAM") ?? "");
  if (!component) return `Its STREAM, "${header.get("STREAM") ?? ""}", names no known direction.`;
  const galPerUnit = galPerUnitIn(header.get("UNITS") ?? "") ?? galPerUnitIn(chosenUnit ?? "");
  if (!galPerUnit)
    throw new InputError(
      `The unit "${header.get("UNITS") ?? ""}" is not known. Say whether it is gal, g, %g or m/s2.`,
      "pgaUnit",
    );

  const samples = lines.filter((line) => line.trim());
  const accelerationGal = Float32Array.from(samples, (line) => galPerUnit * parseNumber(line.trim()));
  const stepS = numberIn(header, "SAMPLING_INTERVAL_S");
  const declared = numberIn(header, "NDATA");
  // The peak may be in the part that is missing.
  if (samples.length < (declared || 1))
    return `It is cut off: it has ${samples.length} of ${declared || "its"} samples.`;
  if (!accelerationGal.every(Number.isFinite)) return "One of its samples is not a number.";
  if (!(stepS > 0)) return "It has no sampling interval.";
  return { stationCode: header.get("STATION_CODE") ?? "", component, stepS, accelerationGal };
}

export async function readDynaRecord(source: ByteSource, rows: Rows): Promise<DynaRecord> {
  let text = "";
  for await (const piece of textOf(source)) {
    text += piece;
    checkItemLength(text.length, "One record");
  }
  const lines = text.split("\n");
  const firstSample = lines.findIndex((line) => !Number.isNaN(parseNumber(line.trim())));
  const header = new Map<string, string>();
  for (const line of lines.splice(0, firstSample < 0 ? lines.length : firstSample)) {
    const colon = line.indexOf(":");
    if (colon > 0) header.set(line.slice(0, colon).trim().toUpperCase(), line.slice(colon + 1).trim());
  }
  return { member: rows.member, header, accelerogram: accelerogramOf(header, lines, rows.options.pgaUnit) };
}

function originTimeMs(header: Map<string, string>): number {
  const date = header.get("EVENT_DATE_YYYYMMDD")?.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
  return parseDate(`${date} ${header.get("EVENT_TIME_HHMMSS")?.replace(/^(\d\d)(\d\d)(\d\d)/, "$1:$2:$3") ?? ""}`);
}

function originOf(header: Map<string, string>): Origin | null {
  const [lon, lat, depthKm] = ["LONGITUDE_DEGREE", "LATITUDE_DEGREE", "DEPTH_KM"].map((key) =>
    numberIn(header, `EVENT_${key}`),
  );
  const magnitude = numberIn(header, "MAGNITUDE_W") || numberIn(header, "MAGNITUDE_L");
  if (![lon, lat, depthKm, magnitude].every(Number.isFinite)) return null;
  return { lon, lat, depthKm, magnitude, rakeDeg: null, time: new Date(originTimeMs(header)).toJSON() };
}

function addStation(rows: Rows, components: DynaRecord[], accelerograms: Accelerogram[]): void {
  const { header } = components[0];
  for (const accelerogram of accelerograms) {
    const peak = accelerogram.accelerationGal.reduce((largest, sample) => Math.max(largest, Math.abs(sample)), 0);
    rows.set(`pga ${accelerogram.component} (gal)`, peak.toExponential(6));
    rows.accelerograms.push(accelerogram);
  }
  rows.set(
    "duration",
    Math.max(...accelerograms.map(({ stepS, accelerationGal }) => stepS * accelerationGal.length)).toExponential(6),
  );
  rows.set("vs30", header.get("VS30_M/S") ?? "");
  rows.set("repi", header.get("EPICENTRAL_DISTANCE_KM") ?? "");
  rows.addGeometry(1, {
    type: "Point",
    coordinates: ["LONGITUDE", "LATITUDE"].map((axis) => numberIn(header, `STATION_${axis}_DEGREE`)),
  });
}

/** Joins the components of each station into one row of a station table. */
export function addDynaStations(rows: Rows, records: DynaRecord[]): void {
  const times = records.map(({ header }) => originTimeMs(header)).filter(Number.isFinite);
  const other = times.find((time) => Math.abs(time - times[0]) > SAME_SHOCK_MS);
  if (other) {
    const [first, second] = [times[0], other].map((time) => new Date(time).toJSON());
    throw new InputError(
      `The records are of different shocks (${first} and ${second}). Give each shock's records separately.`,
    );
  }
  rows.origin = records.map(({ header }) => originOf(header)).find(Boolean) ?? null;
  rows.decimalMarks.add(".");

  const startRow = ({ member, header }: DynaRecord): void => {
    rows.member = member;
    rows.startPart("DYNA", "record");
    rows.set("station code", header.get("STATION_CODE") ?? "");
  };
  const stations = new Map<string, { components: DynaRecord[]; accelerograms: Accelerogram[] }>();
  for (const record of records) {
    const { accelerogram, header } = record;
    const key = `${header.get("NETWORK")}.${header.get("STATION_CODE")}`;
    const station = stations.get(key) ?? { components: [], accelerograms: [] };
    if (
      typeof accelerogram === "string" ||
      station.accelerograms.some(({ component }) => component === accelerogram.component)
    ) {
      startRow(record);
      rows.addFault(
        1,
        typeof accelerogram === "string" ? accelerogram : "An earlier record has the same station and direction.",
      );
      continue;
    }
    station.components.push(record);
    station.accelerograms.push(accelerogram);
    stations.set(key, station);
  }
  for (const { components, accelerograms } of stations.values()) {
    startRow(components[0]);
    addStation(rows, components, accelerograms);
  }
}
