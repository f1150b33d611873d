import type { Evidence } from "@/lib/estimate/estimate";
import { fieldModel } from "@/lib/estimate/fusion/field-model";
import { fusionEstimate } from "@/lib/estimate/fusion/fusion-estimate";
import type { FusionSettings } from "@/lib/estimate/fusion/fusion-settings";
import { kmBetween, onPlane } from "@/lib/estimate/fusion/places";
import { InputError } from "@/lib/formats/input-error";
import type { Run } from "@/lib/learning/learner";
import { seededRandom } from "@/lib/numerics/random";
import { within } from "@/lib/threads/progress";
import { informativeWalks } from "./informative-walks";
import { type InspectionRequest, MOST_INSPECTIONS, MOST_TEAMS } from "./inspection-request";
import { collapseWalks } from "./likely-collapses";
import { FreeTargets, visitingOrder } from "./walks";

export interface Inspection {
  /** An index into the evidence's targets. */
  target: number;
  /** From 1, the most useful walk first. */
  team: number;
  /** From 1 within each team. */
  order: number;
  /** In a straight line from the team's previous building. */
  legKm: number;
}

function checkRequest({ count, teams, aim }: InspectionRequest, { targetGrades }: Evidence): void {
  for (const [name, value, most] of [
    ["buildings", count, MOST_INSPECTIONS],
    ["teams", teams, MOST_TEAMS],
  ] as const) {
    if (!Number.isInteger(value) || value < 1 || value > most) {
      throw new InputError(`A plan is for 1 to ${most} ${name}, not ${value}.`);
    }
  }
  if (aim === "collapses" && !targetGrades.includes("collapsed")) {
    throw new InputError("The inventory is said to hold no collapsed building, so there is none to reach.");
  }
}

/** Compact walks in visiting order. If there are fewer targets than `count`, it gives them all. */
export async function nextInspections(
  evidence: Evidence,
  settings: FusionSettings,
  request: InspectionRequest,
  run: Run,
): Promise<Inspection[]> {
  checkRequest(request, evidence);
  const count = Math.min(request.count, evidence.targets.lon.length);
  if (count === 0) return [];
  const teams = Math.min(request.teams, count);
  const sizes = Array.from({ length: teams }, (_, team) => Math.ceil((count - team) / teams));
  const free = new FreeTargets(onPlane(evidence.targets));
  const estimating = { ...run, progress: within(run.progress, 0, 0.7) };

  let walks: number[][];
  if (request.aim === "collapses") {
    const { probabilities } = await fusionEstimate({ ...evidence, targetAreas: [] }, settings, estimating);
    walks = collapseWalks(probabilities, free, sizes);
  } else {
    walks = informativeWalks(fieldModel(evidence, settings, estimating), evidence.targetAreas, free, sizes, {
      random: seededRandom(run.seed, 5),
      progress: within(run.progress, 0.7, 1, "Choosing the walks"),
    });
  }
  return walks.flatMap((stops, team) =>
    visitingOrder(stops, free.points).map((target, at, path) => ({
      target,
      team: team + 1,
      order: at + 1,
      legKm: at === 0 ? 0 : kmBetween(free.points, path[at - 1], target),
    })),
  );
}
