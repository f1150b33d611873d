/** Points row by row, each with the number of the table's row that it came from. */
export interface Points {
  coordinates: Float32Array;
  width: number;
  rows: Uint32Array;
}

/** The nearest rows offered so far, nearest first. A tie goes to the earlier row, so the order of offers never matters. */
export class NearestList {
  readonly rows: Uint32Array;
  readonly query: Float64Array;
  /** The squared distance that a point must not exceed to enter. */
  reach = Number.POSITIVE_INFINITY;
  private readonly squaredDistances: Float64Array;

  constructor(
    private readonly points: Points,
    count: number,
  ) {
    this.rows = new Uint32Array(count);
    this.squaredDistances = new Float64Array(count);
    this.query = new Float64Array(points.width);
  }

  aimAt(queries: Float32Array, index: number): void {
    const { query } = this;
    for (let axis = 0; axis < query.length; axis++) query[axis] = queries[index * query.length + axis];
    this.reach = Number.POSITIVE_INFINITY;
    this.squaredDistances.fill(this.reach);
    this.rows.fill(-1);
  }

  offer(point: number): void {
    const { query, reach } = this;
    const { coordinates, width } = this.points;
    const first = point * width;
    let squared = 0;
    let axis = 0;
    for (; axis + 3 < width; axis += 4) {
      const a = query[axis] - coordinates[first + axis];
      const b = query[axis + 1] - coordinates[first + axis + 1];
      const c = query[axis + 2] - coordinates[first + axis + 2];
      const d = query[axis + 3] - coordinates[first + axis + 3];
      squared += a * a + b * b + (c * c + d * d);
      if (squared > reach) return;
    }
    for (; axis < width; axis++) squared += (query[axis] - coordinates[first + axis]) ** 2;
    if (squared <= reach) this.insert(this.points.rows[point], squared);
  }

  private insert(row: number, squared: number): void {
    const { rows, squaredDistances } = this;
    let place = rows.length;
    for (; place > 0 && squaredDistances[place - 1] >= squared; place--) {
      if (squaredDistances[place - 1] > squared) continue;
      if (rows[place - 1] === row) return;
      if (rows[place - 1] < row) break;
    }
    if (place === rows.length) return;
    for (let at = rows.length - 1; at > place; at--) {
      rows[at] = rows[at - 1];
      squaredDistances[at] = squaredDistances[at - 1];
    }
    rows[place] = row;
    squaredDistances[place] = squared;
    this.reach = squaredDistances[rows.length - 1];
  }
}
