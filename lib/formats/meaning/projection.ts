import { createRequire } from "node:module";
import { InputError } from "../input-error";

export interface Projection {
  /** To WGS 84 longitude and latitude. NaN where it has no answer. */
  toDegrees(x: number, y: number): [lon: number, lat: number];
  /** Where the system is meant to be used, if that is known. */
  covers?(lon: number, lat: number): boolean;
  /** It is on an old datum, and does not say how that differs from WGS 84. */
  mayLackShift: boolean;
}

interface EpsgEntry {
  proj4: string | null;
  wkt: string | null;
  bbox: [north: number, west: number, south: number, east: number] | null;
}

/** People use a zone well beyond its edges. */
const AREA_MARGIN_DEG = 12;
const ESRI_WEB_MERCATOR = ["102100", "102113", "900913"];

function epsgEntry(code: string): EpsgEntry | undefined {
  try {
    return createRequire(import.meta.url)(`epsg-index/s/${ESRI_WEB_MERCATOR.includes(code) ? 3857 : code}.json`);
  } catch {
    return undefined;
  }
}

/** An Esri .prj file names a datum without its shift to WGS 84, which for ED50 in Türkiye is about 100 m. */
function withDatumShift(wkt: string): string {
  if (!/DATUM\["(D_)?European_(Datum_)?1950"/i.test(wkt) || /TOWGS84/i.test(wkt)) return wkt;
  // EPSG transformation 1133, which is also what the EPSG codes of ED50 use here.
  return wkt.replace(/SPHEROID\[[^[\]]*(\[[^\]]*\])?\]/i, "$&,TOWGS84[-87,-98,-121,0,0,0,0]");
}

function areaOfUse([north, west, south, east]: NonNullable<EpsgEntry["bbox"]>): Projection["covers"] {
  // An area that crosses the antimeridian has its west to the east of its east.
  const width = east - west + (east < west ? 360 : 0) + 2 * AREA_MARGIN_DEG;
  return (lon, lat) =>
    lat < north + AREA_MARGIN_DEG &&
    lat > south - AREA_MARGIN_DEG &&
    (lon - west + AREA_MARGIN_DEG + 360) % 360 <= width;
}

/** Null if the system is WGS 84 degrees already. */
export async function projectionOf(crs: string): Promise<Projection | null> {
  const name = crs.trim();
  const code = name.match(/^(?:.*\b(?:EPSG|ESRI)\b.*?[:/\s])?(\d+)$/i)?.[1];
  if (code === "4326" || code === "4979" || /CRS:?84h?$|^WGS ?84$|^GEOGCS\["(GCS_)?WGS[_ ](19)?84"/i.test(name))
    return null;

  const entry = code ? epsgEntry(code) : undefined;
  // Grid shift files are not shipped, and the WKT has the datum's plain shift instead.
  const definition = entry
    ? entry.proj4?.includes("nadgrids=") && !entry.proj4.includes("@null")
      ? entry.wkt
      : entry.proj4
    : withDatumShift(name);
  const { default: proj4 } = await import("proj4");
  let converter: { forward(position: number[]): number[] };
  try {
    converter = proj4(definition ?? name, "EPSG:4326");
  } catch {
    throw new InputError(
      `The coordinate system "${name.slice(0, 80)}" is not known. Name it by its EPSG code, such as EPSG:32637.`,
      "crs",
    );
  }
  return {
    toDegrees(x, y) {
      try {
        const [lon, lat] = converter.forward([x, y]);
        return [lon, lat];
      } catch {
        return [Number.NaN, Number.NaN];
      }
    },
    covers: entry?.bbox ? areaOfUse(entry.bbox) : undefined,
    mayLackShift: !entry && /SPHEROID\["(?!WGS|GRS)/i.test(name) && !/TOWGS84/i.test(definition ?? ""),
  };
}
