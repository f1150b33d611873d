import { sharedArray } from "@/lib/threads/shared-arrays";
import { orderedBits } from "../ranks";
import { HIGHEST_KEY } from "./keyed-table";
import type { NodeSample } from "./node-sample";
import type { Split, Splitter } from "./split";

/** Drawing needs a finite range. These are the bits of the largest float. */
const HIGHEST_FINITE_KEY = 0x7f7fffff;

/** Draws one threshold, evenly between the node's least and greatest value, and a side for missing values. */
export function randomSplitter(sample: NodeSample, best: Split, minLeafRows: number): Splitter {
  const { node, gathered, itemKeys, slots, amounts, weights, rowCounts, totals } = sample;
  const isRegression = weights.length > 0;
  const countsRows = minLeafRows > 1;
  const right = sharedArray(Float64Array, totals.length);
  const floats = new Float32Array(2);
  const bits = new Int32Array(floats.buffer);

  return (column, random) => {
    const { from, to, lowest, highest, hasMissing } = gathered;
    bits[0] = orderedBits(Math.max(lowest, ~HIGHEST_FINITE_KEY));
    bits[1] = orderedBits(Math.min(highest, HIGHEST_FINITE_KEY));
    floats[0] += random() * (floats[1] - floats[0]);
    // Both zeros have the key 0.
    const drawn = floats[0] === 0 ? 0 : orderedBits(bits[0]);
    const cut = lowest === highest ? HIGHEST_KEY : drawn >= lowest && drawn < highest ? drawn : lowest;
    // Taking one from every key wraps the missing key round to the top.
    const wrap = hasMissing && (lowest === highest || random() < 0.5) ? 1 : 0;
    const limit = (cut - wrap) | 0;

    let responseWeight = 0;
    let rightRows = 0;
    // Neighbouring items mostly share a slot, so their sum stays in a register.
    for (let item = from; item < to; ) {
      const slot = slots[item];
      let amount = 0;
      do {
        const goesRight = +(((itemKeys[item] - wrap) | 0) > limit);
        amount += goesRight * amounts[item];
        if (isRegression) responseWeight += goesRight * weights[item];
        if (countsRows) rightRows += goesRight * rowCounts[item];
        item++;
      } while (item < to && (isRegression || slots[item] === slot));
      right[slot] += amount;
    }
    let classWeight = 0;
    let leftSquares = 0;
    let rightSquares = 0;
    for (let slot = 0; slot < node.slotCount; slot++) {
      const rest = totals[slot] - right[slot];
      classWeight += right[slot];
      leftSquares += rest * rest;
      rightSquares += right[slot] * right[slot];
      right[slot] = 0;
    }
    const rightWeight = isRegression ? responseWeight : classWeight;
    const leftWeight = node.weight - rightWeight;
    const score = leftSquares / leftWeight + rightSquares / rightWeight;
    if (!(score > best.score && leftWeight > 0)) return;
    if (countsRows && Math.min(rightRows, node.rowCount - rightRows) < minLeafRows) return;
    best.column = column;
    best.score = score;
    best.cut = cut;
    best.leftWeight = leftWeight;
    best.missingLeft = wrap === 0;
  };
}
