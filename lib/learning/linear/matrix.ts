/** A view: entry (i, j) is `values[i * rowStep + j * columnStep]`, so transposing copies nothing. */
export interface Matrix {
  values: Float64Array;
  rows: number;
  columns: number;
  rowStep: number;
  columnStep: number;
}

/** Stored row by row. */
export function matrix(rows: number, columns: number, values: Float64Array = new Float64Array(rows * columns)): Matrix {
  return { values, rows, columns, rowStep: columns, columnStep: 1 };
}

export function transposed({ values, rows, columns, rowStep, columnStep }: Matrix): Matrix {
  return { values, rows: columns, columns: rows, rowStep: columnStep, columnStep: rowStep };
}

/**
 * What may be skipped: a "symmetric" product is needed only on and below its diagonal, and an "upper" triangular
 * right factor is zero below its own.
 */
type Shape = "full" | "symmetric" | "upper";

/**
 * `product += left × right`, with `product` stored row by row. Each tile of 4 × 4 sums stays in registers, which makes
 * one load serve four multiplications. A tile that overhangs an edge repeats the last row or column and discards it.
 */
export function addProduct(product: Float64Array, left: Matrix, right: Matrix, shape: Shape = "full"): void {
  const { values: a, rows, rowStep: aRow, columnStep: aStep } = left;
  const { values: b, columns, rowStep: bStep, columnStep: bColumn } = right;
  const tile = new Float64Array(16);
  for (let i = 0; i < rows; i += 4) {
    const i1 = Math.min(1, rows - 1 - i) * aRow;
    const i2 = Math.min(2, rows - 1 - i) * aRow;
    const i3 = Math.min(3, rows - 1 - i) * aRow;
    for (let j = 0; j < columns && (shape !== "symmetric" || j <= i); j += 4) {
      const j1 = Math.min(1, columns - 1 - j) * bColumn;
      const j2 = Math.min(2, columns - 1 - j) * bColumn;
      const j3 = Math.min(3, columns - 1 - j) * bColumn;
      const depth = shape === "upper" ? Math.min(j + 4, left.columns) : left.columns;
      // biome-ignore format: the sums are laid out as the tile is
      let s00 = 0, s01 = 0, s02 = 0, s03 = 0,
        s10 = 0, s11 = 0, s12 = 0, s13 = 0,
        s20 = 0, s21 = 0, s22 = 0, s23 = 0,
        s30 = 0, s31 = 0, s32 = 0, s33 = 0;
      // biome-ignore format: as above
      for (let k = 0, p = i * aRow, q = j * bColumn; k < depth; k++, p = (p + aStep) | 0, q = (q + bStep) | 0) {
        const b0 = b[q], b1 = b[(q + j1) | 0], b2 = b[(q + j2) | 0], b3 = b[(q + j3) | 0];
        let x = a[p];        s00 += x * b0; s01 += x * b1; s02 += x * b2; s03 += x * b3;
        x = a[(p + i1) | 0]; s10 += x * b0; s11 += x * b1; s12 += x * b2; s13 += x * b3;
        x = a[(p + i2) | 0]; s20 += x * b0; s21 += x * b1; s22 += x * b2; s23 += x * b3;
        x = a[(p + i3) | 0]; s30 += x * b0; s31 += x * b1; s32 += x * b2; s33 += x * b3;
      }
      // biome-ignore format: as above
      // biome-ignore lint/complexity/noUselessLoneBlockStatements: it marks the lines that keep their layout
      {
        tile[0] = s00; tile[1] = s01; tile[2] = s02; tile[3] = s03;
        tile[4] = s10; tile[5] = s11; tile[6] = s12; tile[7] = s13;
        tile[8] = s20; tile[9] = s21; tile[10] = s22; tile[11] = s23;
        tile[12] = s30; tile[13] = s31; tile[14] = s32; tile[15] = s33;
      }
      const height = Math.min(4, rows - i);
      const width = Math.min(4, columns - j);
      for (let down = 0; down < height; down++) {
        const first = (i + down) * columns + j;
        for (let across = 0; across < width; across++) product[first + across] += tile[4 * down + across];
      }
    }
  }
}
