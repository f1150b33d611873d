import { textAt } from "@/lib/damage/buildings";
import { GRADE_COUNT, GRADES, NO_GRADE } from "@/lib/damage/grades";
import type { Listing } from "@/lib/register/listing";
import { nearestStations } from "@/lib/shaking/nearest-stations";
import { haversineKm, KM_PER_DEGREE, positionsOf, RADIANS_PER_DEGREE } from "@/lib/shaking/sphere";
import { MARKS, type Mark } from "@/lib/tiles/marks";
import type { MapData, StationView } from "./map-data";
import { idAt } from "./packed-ids";
import { forPlacesWithin } from "./places-within";

const NEARBY_M = 500;
const SAME_POINT_M = 1;
const SHOWN_OTHERS = 12;
const KINDS = ["building", "sighting", "block"] as const;

export interface PlaceRecord {
  key: string;
  role: Listing["role"];
  /** As typed. */
  label: string;
  grade: number | null;
  surveyedAt: number | null;
  fileName: string;
}

export interface PlaceDetail {
  /** Names the place in every version of the map, by the upload and row that list it. */
  key: string;
  id: string;
  kind: (typeof KINDS)[number];
  lon: number;
  lat: number;
  grades: Record<Mark, number | null>;
  probabilities: number[] | null;
  /** What the model says of it, by name. */
  details: Record<string, number>;
  needsRevisit: boolean;
  /** Other buildings' field grades. */
  nearby: { withinM: number; inspected: number[] };
  /** At the very same point, where the map can show only one. */
  others: { key: string; id: string }[];
  otherCount: number;
  records: PlaceRecord[];
  traits: [name: string, value: string][];
  /** The nearest that are in use, of the first shock that has stations. */
  stations: (StationView & { distanceKm: number })[];
}

const recordKey = ({ uploads, history }: MapData, at: number): string =>
  `${uploads[history.upload[at]].id}.${history.row[at]}`;

export const placeKey = (map: MapData, place: number): string => recordKey(map, map.history.starts[place]);

/** `key` is a place's key, or its number in this version's tiles. */
export function findPlace({ uploads, history, kind }: MapData, key: string): number | null {
  if (/^\d+$/.test(key)) return Number(key) < kind.length ? Number(key) : null;
  const [uploadId, rowText] = key.split(".");
  const upload = uploads.findIndex(({ id }) => id === uploadId);
  const row = Number(rowText);
  for (let at = history.row.indexOf(row); at >= 0; at = history.row.indexOf(row, at + 1)) {
    if (history.upload[at] === upload) return history.starts.findIndex((start) => start > at) - 1;
  }
  return null;
}

function recordsOf(map: MapData, place: number): PlaceRecord[] {
  const { starts, upload, label, surveyedAt } = map.history;
  return Array.from({ length: starts[place + 1] - starts[place] }, (_, offset): PlaceRecord => {
    const at = starts[place] + offset;
    const { role, fileName, labels } = map.uploads[upload[at]];
    const { text, range } = labels[label[at]];
    return {
      key: recordKey(map, at),
      role,
      fileName,
      label: text,
      grade: range && GRADES.indexOf(range.grade),
      surveyedAt: Number.isNaN(surveyedAt[at]) ? null : surveyedAt[at],
    };
  })
    .reverse()
    .sort((a, b) => (b.surveyedAt ?? 0) - (a.surveyedAt ?? 0));
}

function stationsNear({ shocks }: MapData, at: { lon: number; lat: number }): PlaceDetail["stations"] {
  const stations = shocks
    .map((shock) => shock.stations.filter(({ isUsed }) => isUsed))
    .find(({ length }) => length > 0);
  if (!stations) return [];
  const { indexes, distancesKm } = nearestStations(positionsOf([at]), stations);
  return Array.from(indexes, (index, rank) => ({ ...stations[index], distanceKm: distancesKm[rank] }));
}

export function placeDetail(map: MapData, place: number): PlaceDetail {
  const { grades, probabilities } = map.places;
  const lon = map.places.lon[place];
  const lat = map.places.lat[place];
  const inspected = new Array<number>(GRADE_COUNT).fill(0);
  const others: number[] = [];
  const north = NEARBY_M / 1000 / KM_PER_DEGREE;
  const east = north / Math.cos(lat * RADIANS_PER_DEGREE);
  forPlacesWithin(map, [lon - east, lat - north, lon + east, lat + north], (other) => {
    const metres = 1000 * haversineKm(lon, lat, map.places.lon[other], map.places.lat[other]);
    if (other === place || metres > NEARBY_M) return;
    if (grades.field[other] !== NO_GRADE) inspected[grades.field[other]]++;
    if (metres < SAME_POINT_M) others.push(other);
  });

  const isEstimated = grades.estimate[place] !== NO_GRADE;
  return {
    key: placeKey(map, place),
    id: idAt(map.ids, place),
    kind: KINDS[map.kind[place]],
    lon,
    lat,
    grades: Object.fromEntries(
      MARKS.map((mark) => [mark, grades[mark][place] === NO_GRADE ? null : grades[mark][place]]),
    ) as PlaceDetail["grades"],
    probabilities: isEstimated ? [...probabilities.subarray(place * GRADE_COUNT, (place + 1) * GRADE_COUNT)] : null,
    details: Object.fromEntries(
      isEstimated ? Object.entries(map.details).map(([name, values]) => [name, values[place]]) : [],
    ),
    needsRevisit: map.needsRevisit[place] === 1,
    nearby: { withinM: NEARBY_M, inspected },
    others: others.slice(0, SHOWN_OTHERS).map((other) => ({ key: placeKey(map, other), id: idAt(map.ids, other) })),
    otherCount: others.length,
    records: recordsOf(map, place),
    traits: Object.entries(map.traits).flatMap(([name, column]): [string, string][] =>
      textAt(column, place) ? [[name, textAt(column, place)]] : [],
    ),
    stations: stationsNear(map, { lon, lat }),
  };
}
