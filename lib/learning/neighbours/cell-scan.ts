// Where points fill many dimensions a tree rules nothing out, so every point is looked at, but cheaply. The distance to
// a point's cell is a lower bound on the distance to it, and is a sum of table entries, one for each byte of its code.
// The entries are small integers, four to a double, so that one addition serves four queries. Only a point whose bound
// is within a query's reach is measured, which keeps the result exact.
import { sum } from "@/lib/numerics/vectors";
import { type AxisCells, type Cells, CODES_PER_GROUP } from "./cells";
import type { NearestList } from "./nearest-list";

const WORDS = 8;
const LANES = 4;
const LANE_BITS = 13;
export const QUERIES_PER_SCAN = WORDS * LANES;

/** A lane starts so that its sum reaches this, its top bit, exactly when the bound is out of reach. */
const OUT_OF_REACH = 2 ** (LANE_BITS - 1);
const BOTH_OUT = OUT_OF_REACH + OUT_OF_REACH * 2 ** LANE_BITS;
const TO_UPPER_LANES = 2 ** (-2 * LANE_BITS);
const LANE_VALUES = Float64Array.from({ length: LANES }, (_, lane) => 2 ** (lane * LANE_BITS));
/** A query's first reach, in the units of its entries. More rounds less, but caps each entry at less of the reach. */
const REACH_UNITS = 640;
/** Points are first judged by the groups that hold this share of the variance. */
const FIRST_LOOK_SHARE = 0.75;

/** Returns a scan, which completes up to 32 lists. Each must be full already, with the best guesses at hand. */
export function cellScan({ groups, codes, variances }: Cells): (lists: NearestList[]) => void {
  const entries = new Float64Array(groups.length * CODES_PER_GROUP * WORDS);
  const starts = new Float64Array(WORDS);
  const sums = new Float64Array(WORDS);
  const bounds = new Float64Array(CODES_PER_GROUP);
  // A lane must not overflow, so its room is shared out, and the widest groups get the most.
  const spreads = variances.map((variance) => Math.sqrt(variance) + 1e-9);
  const largestEntries = spreads.map((spread) => Math.floor((OUT_OF_REACH * spread) / sum(spreads)));
  const firstLook =
    1 + variances.findIndex((_, last) => sum(variances.slice(0, last + 1)) >= FIRST_LOOK_SHARE * sum(variances));

  return (lists) => {
    const scales = lists.map(({ reach }) => Math.min(REACH_UNITS / reach, 1e30));
    entries.fill(0);
    groups.forEach((group, index) => {
      const largestEntry = largestEntries[index];
      lists.forEach(({ query }, at) => {
        const first = index * CODES_PER_GROUP * WORDS + Math.floor(at / LANES);
        const count = fillBounds(bounds, group, query);
        const scale = scales[at];
        const laneValue = LANE_VALUES[at % LANES];
        for (let code = 0; code < count; code++) {
          const units = bounds[code] * scale;
          entries[first + code * WORDS] += (units < largestEntry ? units | 0 : largestEntry) * laneValue;
        }
      });
    });

    const setStart = (word: number): void => {
      starts[word] = 0;
      for (let lane = 0, at = word * LANES; lane < LANES; lane++, at++) {
        const reachUnits = at < lists.length ? Math.ceil(lists[at].reach * scales[at]) : -1;
        starts[word] += (OUT_OF_REACH - 1 - reachUnits) * LANE_VALUES[lane];
      }
    };
    for (let word = 0; word < WORDS; word++) setStart(word);

    const pointCount = codes.length / groups.length;
    const next = (from: number): number => nextInReach(codes, groups.length, firstLook, from, entries, starts, sums);
    for (let point = next(0); point < pointCount; point = next(point + 1)) {
      for (let word = 0; word < WORDS; word++) {
        if (outOfReachBits(sums[word]) === BOTH_OUT) continue;
        for (let lane = 0; lane < LANES; lane++) {
          if ((sums[word] / LANE_VALUES[lane]) & OUT_OF_REACH) continue;
          const list = lists[word * LANES + lane];
          const { reach } = list;
          list.offer(point);
          if (list.reach < reach) setStart(word);
        }
      }
    }
  };
}

/** The squared distance from the query to the cell of every code of a group. Returns the number of codes. */
function fillBounds(bounds: Float64Array, group: AxisCells[], query: Float64Array): number {
  let count = 1;
  bounds[0] = 0;
  for (const { axis, lows, highs } of group) {
    for (let cell = lows.length - 1; cell >= 0; cell--) {
      const squared = Math.max(lows[cell] - query[axis], query[axis] - highs[cell], 0) ** 2;
      for (let code = 0; code < count; code++) bounds[cell * count + code] = bounds[code] + squared;
    }
    count *= lows.length;
  }
  return count;
}

function outOfReachBits(word: number): number {
  return word & (word * TO_UPPER_LANES) & BOTH_OUT;
}

/** The first point from `from` on that some query cannot rule out, with its lanes left in `sums`. */
function nextInReach(
  codes: Uint8Array,
  groupCount: number,
  firstLook: number,
  from: number,
  entries: Float64Array,
  starts: Float64Array,
  sums: Float64Array,
): number {
  const pointCount = (codes.length / groupCount) | 0;
  for (let point = from; point < pointCount; point++) {
    let a = starts[0];
    let b = starts[1];
    let c = starts[2];
    let d = starts[3];
    let e = starts[4];
    let f = starts[5];
    let g = starts[6];
    let h = starts[7];
    let isInReach = true;
    for (let group = 0, look = firstLook; isInReach && group < groupCount; look = groupCount) {
      for (let byte = point * groupCount + group; group < look; group++) {
        // The mask changes nothing, but tells the compiler that the sums below cannot overflow.
        const at = (((group << 8) | codes[byte++]) << 3) & 0x3fffffff;
        a += entries[at];
        b += entries[at + 1];
        c += entries[at + 2];
        d += entries[at + 3];
        e += entries[at + 4];
        f += entries[at + 5];
        g += entries[at + 6];
        h += entries[at + 7];
      }
      isInReach =
        (outOfReachBits(a) & outOfReachBits(b) & outOfReachBits(c) & outOfReachBits(d)) !== BOTH_OUT ||
        (outOfReachBits(e) & outOfReachBits(f) & outOfReachBits(g) & outOfReachBits(h)) !== BOTH_OUT;
    }
    if (isInReach) {
      sums[0] = a;
      sums[1] = b;
      sums[2] = c;
      sums[3] = d;
      sums[4] = e;
      sums[5] = f;
      sums[6] = g;
      sums[7] = h;
      return point;
    }
  }
  return pointCount;
}
