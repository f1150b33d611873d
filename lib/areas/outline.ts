import type { Position } from "geojson";

const EDGES_PER_BAND = 4;
/** Bounds the memory of a ring whose every edge crosses every band. */
const MOST_BANDS = 512;

/** One polygon with its holes. Its edges are sorted into bands of latitude when it is first asked about a point. */
export class Outline {
  readonly west: number = Infinity;
  readonly south: number = Infinity;
  readonly east: number = -Infinity;
  readonly north: number = -Infinity;
  /** Of the outer ring, for ranking. */
  readonly squareDegrees: number = 0;
  /** Two ends of each edge, as four numbers. */
  private bands: number[][] | null = null;

  constructor(readonly rings: Position[][]) {
    let twiceArea = 0;
    for (const [at, [lon, lat]] of rings[0].entries()) {
      this.west = Math.min(this.west, lon);
      this.south = Math.min(this.south, lat);
      this.east = Math.max(this.east, lon);
      this.north = Math.max(this.north, lat);
      const next = rings[0][(at + 1) % rings[0].length];
      twiceArea += (next[0] - lon) * (next[1] + lat);
    }
    this.squareDegrees = Math.abs(twiceArea) / 2;
  }

  /** By the even-odd rule. A point on a border that two outlines share is in exactly one of them. */
  contains(lon: number, lat: number): boolean {
    if (lon < this.west || lon > this.east || lat < this.south || lat >= this.north) return false;
    this.bands ??= this.sortIntoBands();
    const edges = this.bands[this.bandOf(lat, this.bands.length)];
    let inside = false;
    for (let at = 0; at < edges.length; at += 4) {
      if (lat < edges[at + 1] || lat >= edges[at + 3]) continue;
      const share = (lat - edges[at + 1]) / (edges[at + 3] - edges[at + 1]);
      if (lon < edges[at] + share * (edges[at + 2] - edges[at])) inside = !inside;
    }
    return inside;
  }

  private bandOf(lat: number, bandCount: number): number {
    return Math.max(
      0,
      Math.min(bandCount - 1, Math.floor((bandCount * (lat - this.south)) / (this.north - this.south))),
    );
  }

  private sortIntoBands(): number[][] {
    const count = Math.min(MOST_BANDS, Math.ceil(this.rings[0].length / EDGES_PER_BAND));
    const bands = Array.from({ length: count }, (): number[] => []);
    for (const ring of this.rings) {
      for (const [at, start] of ring.entries()) {
        const end = ring[(at + 1) % ring.length];
        const [low, high] = start[1] < end[1] ? [start, end] : [end, start];
        for (let band = this.bandOf(low[1], count); band <= this.bandOf(high[1], count); band++) {
          bands[band].push(low[0], low[1], high[0], high[1]);
        }
      }
    }
    return bands;
  }
}
