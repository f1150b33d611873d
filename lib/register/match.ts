import type { Positions } from "@/lib/damage/buildings";
import { isBlock, type Listing } from "./listing";
import { metresApart, pairByDistance } from "./pair-by-distance";

const REGISTER_REACH_M = 200;
const UNMATCHED = -1;

/** What a place is. A sighting is a point of imagery that matches no building, and is not counted as one. */
export const BUILDING = 0;
export const SIGHTING = 1;
export const BLOCK = 2;

/** The distinct places that an event's lists speak of. */
export interface Places extends Positions {
  kind: Uint8Array;
  /** The list and row that gave each place its position and id. */
  listing: Uint32Array;
  row: Uint32Array;
  /** For each list, the place of each row. */
  placeOfRow: Int32Array[];
  /** For each list, how many rows matched a place that was already known. */
  matched: number[];
}

/** Matches each list against those before it. Position never merges rows of one list. */
export function matchListings(listings: Listing[]): Places {
  const capacity = listings.reduce((sum, { table }) => sum + table.ids.length, 0);
  const places: Places = {
    lon: new Float64Array(capacity),
    lat: new Float64Array(capacity),
    kind: new Uint8Array(capacity),
    listing: new Uint32Array(capacity),
    row: new Uint32Array(capacity),
    placeOfRow: [],
    matched: [],
  };
  const placesById = new Map<string, number[]>();
  const isRegistered = new Uint8Array(capacity);
  let count = 0;

  listings.forEach((listing, listingIndex) => {
    const { table, idsAreRegister, matchWithinM } = listing;
    const registerId = (row: number): string => (idsAreRegister && !isBlock(listing, row) ? table.ids[row] : "");
    const placeById = (row: number): number =>
      placesById.get(registerId(row))?.find((place) => metresApart(table, row, places, place) <= REGISTER_REACH_M) ??
      UNMATCHED;

    const placeOfRow = new Int32Array(table.ids.length).fill(UNMATCHED);
    const isTaken = new Uint8Array(count);
    const take = (row: number, place: number): void => {
      placeOfRow[row] = place;
      isTaken[place] = 1;
    };
    for (let row = 0; idsAreRegister && row < placeOfRow.length; row++) {
      const place = placeById(row);
      if (place !== UNMATCHED) take(row, place);
    }

    // Buildings come first, so that a nearer sighting cannot turn one building into two.
    for (const kind of matchWithinM > 0 && count > 0 ? [BUILDING, SIGHTING] : []) {
      // Two different ids of the register are two buildings, however close.
      for (const hasId of idsAreRegister ? [true, false] : [false]) {
        const free = indexesWhere(
          count,
          (place) => places.kind[place] === kind && !isTaken[place] && !(hasId && isRegistered[place]),
        );
        const rows = indexesWhere(
          placeOfRow.length,
          (row) => placeOfRow[row] === UNMATCHED && !isBlock(listing, row) && hasId === (registerId(row) !== ""),
        );
        pairByDistance({ ...table, rows }, { ...places, rows: free }, matchWithinM, take);
      }
    }

    let matched = 0;
    for (let row = 0; row < placeOfRow.length; row++) {
      const id = registerId(row);
      // One register id twice in a file is a second visit.
      const known = placeOfRow[row] === UNMATCHED && id ? placeById(row) : placeOfRow[row];
      const place = known === UNMATCHED ? count++ : known;
      const kind = isBlock(listing, row) ? BLOCK : listing.role === "imagery" ? SIGHTING : BUILDING;
      placeOfRow[row] = place;
      if (known !== UNMATCHED) matched++;
      if (known === UNMATCHED || (kind === BUILDING && places.kind[place] === SIGHTING)) {
        places.lon[place] = table.lon[row];
        places.lat[place] = table.lat[row];
        places.kind[place] = kind;
        places.listing[place] = listingIndex;
        places.row[place] = row;
      }
      if (id && !isRegistered[place]) {
        isRegistered[place] = 1;
        placesById.get(id)?.push(place) ?? placesById.set(id, [place]);
      }
    }
    places.placeOfRow.push(placeOfRow);
    places.matched.push(matched);
  });

  const { lon, lat, kind, listing, row } = places;
  return {
    ...places,
    lon: lon.slice(0, count),
    lat: lat.slice(0, count),
    kind: kind.slice(0, count),
    listing: listing.slice(0, count),
    row: row.slice(0, count),
  };
}

export function indexesWhere(count: number, test: (index: number) => boolean): number[] {
  const indexes: number[] = [];
  for (let index = 0; index < count; index++) if (test(index)) indexes.push(index);
  return indexes;
}
