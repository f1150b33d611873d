// The tree-structured Parzen estimator of Bergstra, Bardenet, Bengio and Kégl (2011), with joint kernels.
import { type Random, standardNormal } from "@/lib/numerics/random";
import { choiceAt, type Dimension, type Place } from "./search-space";

const RANDOM_TRIALS = 8;
const GOOD_SHARE = 0.25;
const CANDIDATES = 32;

/** Of some places drawn near the best trials, the one likeliest to be good rather than bad. */
export function proposePlace(dimensions: Dimension[], tried: { place: Place; loss: number }[], random: Random): Place {
  if (tried.length < RANDOM_TRIALS) return dimensions.map(() => random());
  const ranked = tried.toSorted((a, b) => a.loss - b.loss).map(({ place }) => place);
  const good = ranked.slice(0, Math.ceil(GOOD_SHARE * ranked.length));
  const bad = ranked.slice(good.length);
  // The kernels narrow as the trials fill the space.
  const width = 0.5 * tried.length ** (-1 / Math.max(2, dimensions.length));

  const drawNear = (centre: Place): Place =>
    dimensions.map((dimension, at) => {
      if ("choices" in dimension) return random() < width ? random() : centre[at];
      const drawn = centre[at] + width * standardNormal(random);
      return Math.max(0, Math.min(Math.abs(drawn), 2 - drawn));
    });
  const kernel = (place: Place, centre: Place): number =>
    dimensions.reduce((product, dimension, at) => {
      if (!("choices" in dimension)) {
        return (product * Math.exp(-(((place[at] - centre[at]) / width) ** 2) / 2)) / (width * Math.sqrt(2 * Math.PI));
      }
      const isSame = choiceAt(dimension.choices, place[at]) === choiceAt(dimension.choices, centre[at]);
      return product * (width + (isSame ? (1 - width) * dimension.choices.length : 0));
    }, 1);
  // One uniform part keeps a place that nobody has tried from looking impossible.
  const density = (place: Place, centres: Place[]): number =>
    centres.reduce((total, centre) => total + kernel(place, centre), 1) / (centres.length + 1);

  const candidates = Array.from({ length: CANDIDATES }, () => drawNear(good[Math.floor(random() * good.length)]));
  const promise = candidates.map((place) => density(place, good) / density(place, bad));
  return candidates[promise.indexOf(Math.max(...promise))];
}
