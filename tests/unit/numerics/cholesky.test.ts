import { determinant, Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { cholesky, logDeterminant, solveCholesky } from "@/lib/numerics/cholesky";
import { seededRandom } from "@/lib/numerics/random";

test.each([1, 2, 7, 30])("a system of %i equations is solved, with its determinant", (size) => {
  const root = Matrix.rand(size, size, { random: seededRandom(size) });
  const matrix = root.mmul(root.transpose()).add(Matrix.eye(size));
  const answer = Array.from({ length: size }, (_, row) => row - 2);
  const lower = cholesky(Float64Array.from(matrix.to1DArray()), size);
  const solved = solveCholesky(lower, Float64Array.from(matrix.mmul(Matrix.columnVector(answer)).to1DArray()));
  expect([...solved]).toEqual(answer.map((value) => expect.closeTo(value, 9)));
  expect(logDeterminant(lower, size)).toBeCloseTo(Math.log(determinant(matrix)), 9);
});

test("a matrix that is not positive definite is refused", () => {
  expect(() => cholesky(Float64Array.of(1, 2, 2, 1), 2)).toThrow("not positive definite");
});
