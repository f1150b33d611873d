import { fromGeojsonVt } from "@maplibre/vt-pbf";
import Supercluster from "supercluster";
import { GRADES, NO_GRADE } from "@/lib/damage/grades";
import { simulateEvent } from "@/lib/simulation/simulate-event";
import { buildMapIndex } from "@/lib/tiles/map-index";
import { BUILDINGS_FROM_ZOOM } from "@/lib/tiles/marks";
import { vectorTile } from "@/lib/tiles/vector-tile";
import { tilesOver } from "../support/tiles";
import { type Suite, secondsOf } from "./benchmark";

export const run: Suite = async ({ sizes, report }) => {
  for (const rows of sizes) {
    const { buildings, grades } = simulateEvent({ seed: 11, buildingCount: rows });
    const nothing = new Int8Array(rows).fill(NO_GRADE);
    const places = {
      ...buildings,
      grades: { field: grades, imagery: nothing, block: nothing, estimate: nothing },
      probabilities: new Float32Array(),
      isUnknown: new Uint8Array(rows),
      doubt: new Float32Array(rows),
    };
    const points = Array.from(grades, (grade, row) => ({
      type: "Feature",
      id: row,
      properties: { grade },
      geometry: { type: "Point", coordinates: [buildings.lon[row], buildings.lat[row]] },
    }));
    // The same job: counts by grade in groups as large as our cells, and single buildings from the same zoom.
    const peer = new Supercluster({
      radius: 16 * 8,
      extent: 4096,
      maxZoom: BUILDINGS_FROM_ZOOM - 1,
      map: ({ grade }) => Object.fromEntries(GRADES.map((name, index) => [name, Number(index === grade)])),
      reduce: (counts, other) => {
        for (const name of GRADES) counts[name] += other[name];
      },
    });

    let index: ReturnType<typeof buildMapIndex>;
    const seconds = await secondsOf(() => (index = buildMapIndex(places)));
    report({
      job: "Build the tile index",
      rows,
      seconds,
      peer: { name: "supercluster", seconds: await secondsOf(() => peer.load(points)) },
    });

    const tiles = [6, 8, 10, 12, 14, 15].flatMap((z) => tilesOver(buildings, z));
    report({
      job: `${tiles.length} cold tiles, zooms 6 to 15`,
      rows,
      seconds: await secondsOf(() => tiles.map((tile) => vectorTile(places, index, tile))),
      peer: {
        name: "supercluster with vt-pbf",
        seconds: await secondsOf(() =>
          tiles.map(({ z, x, y }) => fromGeojsonVt({ points: peer.getTile(z, x, y) ?? { features: [] } })),
        ),
      },
    });
  }
};
