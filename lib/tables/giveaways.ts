import { fieldKey } from "@/lib/formats/rows/field-key";
import type { Dataset, Feature } from "@/lib/learning/learner";
import { classesOf, meanTarget } from "@/lib/learning/targets";
import { sum } from "@/lib/numerics/vectors";
import { informationAbout } from "./column-roles";

/** No single trait of a building settles this share of the doubt about its damage. */
const GIVEAWAY_SHARE = 0.6;
/** A column that speaks of damage needs to say far less to be suspect. */
const SUSPECT_SHARE = 0.03;
const OF_THE_AFTERMATH =
  /damage|collaps|crack|failure|casualt|placard|repair|demoli|post eq|hasar|yiki[kml]|catlak|gocme/;
const MOST_WORDED_CATEGORIES = 50;

export interface Telling {
  /** The share of the label's entropy that the column removes on its own. */
  share: number;
  isGiveaway: boolean;
}

export function tellingOf(feature: Feature, { table, target }: Dataset): Telling {
  const data = { table, target };
  const entropy = -sum(meanTarget(data).map((share) => share && share * Math.log(share)));
  const share = Math.min(1, informationAbout(feature, classesOf(data)) / entropy);
  const words = [feature.name, ...(feature.categories ?? []).slice(0, MOST_WORDED_CATEGORIES)];
  const isOfAftermath = words.some((text) => OF_THE_AFTERMATH.test(fieldKey(text)));
  return { share, isGiveaway: share >= (isOfAftermath ? SUSPECT_SHARE : GIVEAWAY_SHARE) };
}

export function giveawayWarnings(data: Dataset): string[] {
  return data.table.features
    .filter((feature) => tellingOf(feature, data).isGiveaway)
    .map(
      ({ name }) =>
        `The column "${name}" seems to give the label away. Leave it out, unless it is known before a building is inspected.`,
    );
}
