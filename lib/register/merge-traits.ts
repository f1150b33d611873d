import type { Traits } from "@/lib/damage/buildings";
import type { Listing } from "./listing";
import type { Places } from "./match";

/** An inventory spells each district one way, so its word is taken over a survey's. */
const ORDER_OF_TRUST: Listing["role"][] = ["inventory", "field", "imagery"];

/** Each place's traits, from the first list that gives them. */
export function mergeTraits(listings: Listing[], places: Places): Traits {
  const merged = new Map<string, { codeOf: Map<string, number>; codes: Uint32Array }>();
  for (const role of ORDER_OF_TRUST) {
    listings.forEach((listing, listingIndex) => {
      if (listing.role !== role) return;
      const placeOfRow = places.placeOfRow[listingIndex];
      for (const [name, column] of Object.entries(listing.table.traits)) {
        const trait = merged.get(name) ?? { codeOf: new Map([["", 0]]), codes: new Uint32Array(places.kind.length) };
        merged.set(name, trait);
        for (const value of column.values) if (!trait.codeOf.has(value)) trait.codeOf.set(value, trait.codeOf.size);
        const recoded = column.values.map((value) => trait.codeOf.get(value) ?? 0);
        for (let row = 0; row < placeOfRow.length; row++) trait.codes[placeOfRow[row]] ||= recoded[column.codes[row]];
      }
    });
  }
  return Object.fromEntries(
    [...merged].map(([name, { codeOf, codes }]) => [name, { values: [...codeOf.keys()], codes }]),
  );
}
