import { assembleEvent, buildMap, type EventData } from "@/lib/maps/build-map";
import { layOut } from "@/lib/maps/place-estimates";
import { ungraded } from "@/lib/register/register";

/** A map whose every ungraded building has these chances, or no estimate. */
export async function mapOf(
  listings: EventData["listings"],
  chances?: number[],
  more: Partial<EventData> & { ifDamaged?: boolean } = {},
) {
  const event = await assembleEvent({ shocks: [], vs30: [], boundaries: [], official: [], listings, ...more });
  if (!chances) return { event, map: buildMap(event, null) };
  const places = layOut(
    event.register.kind.length,
    { probabilities: Float32Array.from(chances), details: {} },
    ungraded(event.register),
    () => 0,
  );
  const summary = {
    model: "fusion",
    madeAt: "",
    ifDamaged: more.ifDamaged ?? false,
    isStale: false,
    score: null,
    notes: ["A note"],
    gradeIntervals: null,
  };
  return { event, map: buildMap(event, { summary, places, totals: null, rate: undefined }) };
}
