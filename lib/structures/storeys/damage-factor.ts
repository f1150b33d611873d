// Tables 3 to 5 of "Machine Learning-Based Rapid Assessment of Story-Level Seismic Damage in Steel Bundled-Tube Structures".
import { sum } from "@/lib/numerics/vectors";

export const STOREY_STATES = ["No damage", "Slight", "Moderate", "Extensive", "Complete"] as const;

const MEMBER_KINDS = ["column", "beam", "slab"] as const;
export type MemberKind = (typeof MEMBER_KINDS)[number];

/** Members of one kind with one plastic strain. `count` may be a number or a share. */
export interface Members {
  kind: MemberKind;
  plasticStrain: number;
  count: number;
}

/** Table 4: the upper ends of intact, slight, and obvious I, II and III. Beyond lies severe. */
const STRAIN_ENDS = [0, 0.002, 0.02, 0.04, 0.06];

/** Table 3: the upper ends of its rows, which are shares of the storey's members of one kind. */
const SHARE_ENDS = [0.05, 0.2, 0.4, 0.6, 0.8];

/** Table 3, in thousandths. Columns: slight, obvious I, II and III, severe. */
const CONTRIBUTIONS: Record<MemberKind, number[][]> = {
  column: [
    [16, 18, 20, 25, 35],
    [65, 70, 80, 100, 140],
    [165, 170, 180, 200, 240],
    [265, 270, 280, 300, 340],
    [365, 370, 380, 400, 440],
    [465, 470, 480, 500, 540],
  ],
  beam: [
    [5, 10, 15, 20, 25],
    [20, 40, 60, 80, 100],
    [40, 60, 80, 100, 120],
    [60, 80, 100, 120, 140],
    [80, 100, 120, 140, 160],
    [100, 120, 140, 160, 180],
  ],
  slab: [
    [2, 4, 6, 8, 10],
    [20, 25, 30, 35, 40],
    [25, 30, 35, 40, 45],
    [30, 35, 40, 45, 50],
    [35, 40, 45, 50, 55],
    [40, 45, 50, 55, 60],
  ],
};

/** Table 5: where slight, moderate, extensive and complete begin. */
export const STATE_STARTS = [0.2, 0.4, 0.6, 0.9];

const endsBelow = (ends: number[], value: number): number => ends.filter((end) => value > end + 1e-12).length;

/** D0 of one storey. */
export function damageFactor(members: Members[]): number {
  let thousandths = 0;
  for (const kind of MEMBER_KINDS) {
    const counts = new Array<number>(STRAIN_ENDS.length + 1).fill(0);
    for (const member of members) {
      if (member.kind === kind) counts[endsBelow(STRAIN_ENDS, member.plasticStrain)] += member.count;
    }
    for (const [degree, count] of counts.slice(1).entries()) {
      if (count > 0) thousandths += CONTRIBUTIONS[kind][endsBelow(SHARE_ENDS, count / sum(counts))][degree];
    }
  }
  return thousandths / 1000;
}

/** An index into `STOREY_STATES`. */
export function stateOfFactor(factor: number): number {
  return STATE_STARTS.filter((start) => factor >= start).length;
}

export interface StrainedStorey {
  /** The analysis that gave the strains, if the table holds several. */
  run: string;
  storey: number;
  members: Members[];
}

export interface GradedStorey {
  run: string;
  storey: number;
  factor: number;
  state: number;
  /** Kinds with no row, which add nothing, so the factor may be too low. */
  missing: MemberKind[];
}

export function gradeStoreys(storeys: StrainedStorey[]): GradedStorey[] {
  return storeys.map(({ run, storey, members }) => {
    const factor = damageFactor(members);
    const missing = MEMBER_KINDS.filter((kind) => !members.some((member) => member.kind === kind));
    return { run, storey, factor, state: stateOfFactor(factor), missing };
  });
}
