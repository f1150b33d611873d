import { expect, it } from "vitest";
import { SEVERE } from "@/lib/damage/grades";
import { simulateEvent } from "@/lib/simulation/simulate-event";

it("gives the same event for a seed, and another for another", () => {
  const [first, again, other] = [1, 1, 2].map((seed) => simulateEvent({ seed, buildingCount: 777 }));
  expect(again).toEqual(first);
  expect(other.grades).not.toEqual(first.grades);
  expect(first.buildings.lat.filter((lat) => lat > 35 && lat < 39)).toHaveLength(777);
});

it("damages a town on the fault more than a far one", () => {
  const { grades, buildings } = simulateEvent({ seed: 1, buildingCount: 20_000 });
  const { values, codes } = buildings.traits.district;
  const rateIn = (town: string) => {
    const own = grades.filter((_, row) => values[codes[row]] === town);
    return own.filter((grade) => grade >= SEVERE).length / own.length;
  };
  expect(rateIn("Nurdağı")).toBeGreaterThan(5 * rateIn("Adana"));
});
