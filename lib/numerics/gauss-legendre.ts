/** Newton's method has converged by then, from the usual first guess. */
const NEWTON_STEPS = 8;

/** Points and weights on [0, 1] that integrate any polynomial of degree below 2 × `count` exactly. */
export function gaussLegendre(count: number): { points: Float64Array; weights: Float64Array } {
  const points = new Float64Array(count);
  const weights = new Float64Array(count);
  for (let index = 0; index < count; index++) {
    let root = Math.cos((Math.PI * (index + 0.75)) / (count + 0.5));
    let slope = 1;
    for (let step = 0; step < NEWTON_STEPS; step++) {
      // Bonnet's recursion gives the Legendre polynomial.
      let [previous, value] = [1, root];
      for (let degree = 2; degree <= count; degree++) {
        [previous, value] = [value, ((2 * degree - 1) * root * value - (degree - 1) * previous) / degree];
      }
      slope = (count * (root * value - previous)) / (root * root - 1);
      root -= value / slope;
    }
    points[index] = (1 - root) / 2;
    weights[index] = 1 / ((1 - root * root) * slope * slope);
  }
  return { points, weights };
}
