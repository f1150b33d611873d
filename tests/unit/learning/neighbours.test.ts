import fc from "fast-check";
import { expect, test } from "vitest";
import { fitModel, predictModel } from "@/lib/learning/model";
import { cellScan } from "@/lib/learning/neighbours/cell-scan";
import { assignCells } from "@/lib/learning/neighbours/cells";
import { buildTree, treeSearch } from "@/lib/learning/neighbours/kd-tree";
import { NearestList } from "@/lib/learning/neighbours/nearest-list";
import { nearestRows } from "@/lib/learning/neighbours/neighbour-search";
import { seededRandom } from "@/lib/numerics/random";
import { classes, halves, noise, run, tableOf } from "./tables";

function bruteForce(points, queries, width, count) {
  return Array.from({ length: queries.length / width }, (_, query) => {
    const distances = Array.from({ length: points.length / width }, (_, row) => {
      let squared = 0;
      for (let axis = 0; axis < width; axis++)
        squared += (points[row * width + axis] - queries[query * width + axis]) ** 2;
      return squared;
    });
    return [...distances.keys()].sort((a, b) => distances[a] - distances[b]).slice(0, count);
  }).flat();
}

// Whole numbers make distances exact, and few levels make ties and repeated points common.
const problems = fc
  .record({
    seed: fc.nat(),
    width: fc.integer({ min: 1, max: 40 }),
    size: fc.integer({ min: 8, max: 600 }),
    count: fc.integer({ min: 1, max: 8 }),
    levels: fc.constantFrom(1, 2, 5, 1000),
  })
  .map(({ seed, width, size, count, levels }) => {
    const random = seededRandom(seed);
    const draw = (rows) => Float32Array.from({ length: rows * width }, () => Math.floor(random() ** 2 * levels));
    return { points: draw(size), queries: draw(29), width, count };
  });

test("the tree finds what brute force does, earlier rows first among ties", () => {
  fc.assert(
    fc.property(problems, ({ points, queries, width, count }) => {
      const found = nearestRows(buildTree(points, width, count), queries, count, run);
      expect([...found]).toEqual(bruteForce(points, queries, width, count));
    }),
  );
});

test("the scan finds the same from a poor first guess", () => {
  fc.assert(
    fc.property(problems, ({ points, queries, width, count }) => {
      const tree = buildTree(points, width, count);
      const lists = Array.from({ length: queries.length / width }, (_, query) => {
        const list = new NearestList(tree, count);
        list.aimAt(queries, query);
        treeSearch(tree)(list, count);
        return list;
      });
      cellScan(assignCells(tree))(lists);
      expect(lists.flatMap(({ rows }) => [...rows])).toEqual(bruteForce(points, queries, width, count));
    }),
  );
});

test("a dense table, which is scanned, gives what brute force does", () => {
  const [[points], [queries]] = [noise(3000 * 30, 1), noise(70 * 30, 1, 2)];
  expect([...nearestRows(buildTree(points, 30, 5), queries, 5, run)]).toEqual(bruteForce(points, queries, 30, 5));
});

test.each(["knn", "svm"])("%s predicts the same on any number of threads", async (learner) => {
  const columns = noise(1500, 30);
  const target = classes(
    columns[0].map((value) => Number(value > 0)),
    2,
  );
  const model = await fitModel({ learner }, { table: tableOf(columns), target }, run);
  const table = tableOf(noise(12_000, 30, 2));
  expect(await predictModel(model, table, { ...run, threads: 3 })).toEqual(await predictModel(model, table, run));
});

test("a large correlated table is turned to its principal axes, and keeps its neighbours", async () => {
  const [shared, ...own] = noise(10_100, 17);
  const columns = own.map((column, at) => column.map((value, row) => value + (at % 3) * shared[row]));
  const target = { task: "regression", values: Float64Array.from(shared) };
  const [training, hidden] = halves({ table: tableOf(columns), target }, 10_000);
  const model = await fitModel({ learner: "knn", settings: { neighbours: 1, scaling: "none" } }, training, run);
  expect(model.state.axes).not.toBeNull();
  const flat = ({ table }) =>
    Array.from({ length: table.rowCount }, (_, row) => table.features.map(({ values }) => values[row])).flat();
  const nearest = bruteForce(flat(training), flat(hidden), 16, 1);
  expect([...(await predictModel(model, hidden.table, run))]).toEqual(nearest.map((row) => shared[row]));
});
