import type { Positions, Traits } from "@/lib/damage/buildings";
import type { Evidence } from "@/lib/estimate/estimate";
import { seededRandom } from "@/lib/numerics/random";
import { type Shaking, shakingAt } from "@/lib/shaking/shaking";
import type { Progress } from "@/lib/threads/progress";
import { type Covariate, densityTerms, imageryTerm, shakingTerms, traitTerms } from "./covariates";
import { type Findings, findingsOf } from "./findings";
import { type Fragility, type FragilityCurve, matchCurve } from "./fragility";
import { gradeMask } from "./grade-scale";
import type { Points } from "./nested-grid";
import { joinSites, onPlane } from "./places";

/** The evidence as the model sees it: one list of rows, first the `surveyed` ones and then the targets. */
export interface Scene {
  surveyed: number;
  positions: Positions;
  points: Points;
  /** Of all the shocks together. */
  lnPgaG: Float32Array;
  strongestLnPgaG: Float32Array;
  /** The mean variance of ln PGA. */
  shakingVariance: number;
  curves: FragilityCurve[];
  curveOfRow: Int32Array;
  traits: Traits;
  covariates: Covariate[];
  findings: Findings;
  /** 1 for each surveyed row that is one building, graded by a field team. */
  inspected: Uint8Array;
  /** The same, if its label is one grade and no range. */
  exact: Uint8Array;
  /** The grade that each surveyed row is shown as. */
  grades: Int8Array;
  /** 1 for each grade that a target may have. */
  targetGrades: Float64Array;
  /** Values of `building_type` that match no curve. */
  unknownTypes: string[];
  shakingNotes: string[];
}

/** The fields already carry position, and Vs30 comes in with the shaking. */
const NOT_OF_THE_BUILDING = ["province", "district", "neighbourhood", "vs30"];

function assignCurves(traits: Traits, fragility: Fragility): Pick<Scene, "curves" | "curveOfRow" | "unknownTypes"> {
  const { values, codes } = traits.building_type;
  const curveOfCode = values.map((name) => fragility.types[matchCurve(name, fragility.types)] ?? fragility.unknown);
  const curves = [...new Set(curveOfCode)];
  const indexOfCode = curveOfCode.map((curve) => curves.indexOf(curve));
  return {
    curves,
    curveOfRow: new Int32Array(codes).map((code) => indexOfCode[code]),
    unknownTypes: values.filter((name, code) => name !== "" && curveOfCode[code] === fragility.unknown),
  };
}

/** Damage builds up from shock to shock. Their energies (Arias intensities) add, and each goes as PGA squared. */
function accumulated({ lnPgaG, shocks }: Shaking): Float32Array {
  if (shocks.length === 1) return lnPgaG;
  return lnPgaG.map(
    (_, row) => Math.log(shocks.reduce((total, shock) => total + Math.exp(2 * shock.lnPgaG[row]), 0)) / 2,
  );
}

export function sceneOf(evidence: Evidence, fragility: Fragility, seed: number, progress: Progress): Scene {
  const { surveys, targets } = evidence;
  const shared = Object.keys(targets.traits).filter(
    (name) => !NOT_OF_THE_BUILDING.includes(name) && surveys.some((survey) => name in survey.traits),
  );
  const sites = joinSites([...surveys, targets], [...new Set([...shared, "building_type", "vs30"])]);
  const rowCount = sites.lon.length;
  const surveyed = rowCount - targets.lon.length;
  const shaking = shakingAt(sites, evidence.shocks, { vs30: evidence.vs30, progress });
  const { curves, curveOfRow, unknownTypes } = assignCurves(sites.traits, fragility);

  const radiusKm = new Float32Array(surveyed);
  const grades = new Int8Array(surveyed);
  const exact = new Uint8Array(surveyed);
  const isImagery = new Uint8Array(rowCount);
  const isBuilding = new Uint8Array(rowCount).fill(1);
  let row = 0;
  for (const survey of surveys) {
    for (let at = 0; at < survey.lon.length; at++, row++) {
      radiusKm[row] = survey.blockRadiusM[at] / 1000;
      grades[row] = survey.grade[at];
      isImagery[row] = Number(survey.source === "imagery");
      isBuilding[row] = Number(survey.source === "field" && radiusKm[row] === 0);
      exact[row] = Number(isBuilding[row] && survey.low[at] === survey.high[at]);
    }
  }
  const points = { ...onPlane(sites), radiusKm };
  const traits = Object.fromEntries(shared.map((name) => [name, sites.traits[name]]));

  const lnPgaG = accumulated(shaking);
  const covariates = shakingTerms({ ...shaking, lnPgaG });
  if (surveyed) covariates.push(...densityTerms(points, isBuilding, surveyed, seededRandom(seed, 1)));
  covariates.push(...traitTerms(traits, surveyed));
  if (isImagery.includes(1)) covariates.push(imageryTerm(isImagery));

  const lnSigma = shaking.lnSigma as Float32Array;
  return {
    surveyed,
    positions: { lon: sites.lon, lat: sites.lat },
    points,
    lnPgaG,
    strongestLnPgaG: shaking.lnPgaG,
    shakingVariance: lnSigma.reduce((total, sigma) => total + sigma * sigma, 0) / rowCount,
    curves,
    curveOfRow,
    traits,
    covariates,
    findings: findingsOf(surveys, curveOfRow.subarray(0, surveyed)),
    inspected: isBuilding.subarray(0, surveyed),
    exact,
    grades,
    targetGrades: gradeMask(evidence.targetGrades),
    unknownTypes,
    shakingNotes: shaking.notes,
  };
}
