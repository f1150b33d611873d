/** Columns that take few combinations of values. Rows with the same combination form a group. */
interface Bundle {
  columns: number[];
  groupOfRow: Int32Array;
  /** One row of each group. */
  samples: Int32Array;
}

interface CodedColumn {
  codes: Int32Array;
  codeCount: number;
}

/** With fewer rows a group, summing by group first saves too little. */
const FEWEST_ROWS_PER_GROUP = 32;
const FEWEST_COLUMNS = 3;
const MOST_CODES = 256;
/** Trying only the newest bundles keeps the search linear in the columns. */
const BUNDLES_TRIED = 4;

function isConstantInGroups({ groupOfRow, samples }: Bundle, codes: Int32Array): boolean {
  const groupCodes = samples.map((row) => codes[row]);
  for (let row = 0; row < codes.length; row++) if (codes[row] !== groupCodes[groupOfRow[row]]) return false;
  return true;
}

/** Each column costs a pass over the groups. One more may add at most a quarter of a pass over the rows. */
function affordableGroups({ columns, samples, groupOfRow }: Bundle): number {
  return Math.floor((samples.length * columns.length + groupOfRow.length / 4) / (columns.length + 1));
}

/** Parts the bundle's groups by one more column, unless that makes too many. */
function refine(bundle: Bundle, { codes, codeCount }: CodedColumn, mostGroups: number): boolean {
  const { groupOfRow } = bundle;
  const numbers = new Int32Array(bundle.samples.length * codeCount);
  const refined = new Int32Array(codes.length);
  const samples = new Int32Array(mostGroups);
  let groupCount = 0;
  for (let row = 0; row < codes.length; row++) {
    const pair = groupOfRow[row] * codeCount + codes[row];
    if (numbers[pair] === 0) {
      if (groupCount === mostGroups) return false;
      samples[groupCount] = row;
      numbers[pair] = ++groupCount;
    }
    refined[row] = numbers[pair] - 1;
  }
  bundle.groupOfRow = refined;
  bundle.samples = samples.slice(0, groupCount);
  return true;
}

/**
 * Finds bundles, the widest first: the readings of a building's nearest stations, say, or a set of yes/no traits.
 * One pass over a node's rows then serves all the columns of a bundle.
 */
export function findBundles(columns: CodedColumn[], rowCount: number): Bundle[] {
  const mostGroups = Math.floor(rowCount / FEWEST_ROWS_PER_GROUP);
  const oneGroup = new Int32Array(rowCount);
  const bundles: Bundle[] = [];
  // Coarse columns go first, so that a fine one cannot use up a bundle that many others would have shared.
  for (const [index, column] of [...columns.entries()].sort((a, b) => a[1].codeCount - b[1].codeCount)) {
    if (column.codeCount > Math.min(MOST_CODES, mostGroups)) continue;
    const fresh: Bundle = { columns: [], groupOfRow: oneGroup, samples: Int32Array.of(0) };
    const recent = bundles.slice(-BUNDLES_TRIED);
    const home =
      recent.find((bundle) => isConstantInGroups(bundle, column.codes)) ??
      [...recent, fresh].find((bundle) => refine(bundle, column, Math.min(mostGroups, affordableGroups(bundle))));
    home?.columns.push(index);
    if (home === fresh) bundles.push(fresh);
  }
  return bundles
    .filter((bundle) => bundle.columns.length >= FEWEST_COLUMNS)
    .sort((a, b) => b.columns.length - a.columns.length);
}
