import type { Label } from "./buildings";
import { findLabel } from "./find-label";
import type { GradeRange } from "./grades";
import { labelKey, NOT_ASSESSED, SCALES, type Scale } from "./scales";

/** An analyst's reading of labels, by label as typed. Null means "not assessed". */
export type LabelMapping = Record<string, GradeRange | null>;

export type LabelReading = Omit<Label, "count">;

export const ANALYST_SCALE = "analyst";
export const NOT_ASSESSED_SCALE = "not assessed";

/** Looks a text up as typed, and then in any case and with any accents. */
export function mappingLookup(mapping: LabelMapping = {}): (text: string) => GradeRange | null | undefined {
  const asTyped = new Map(Object.entries(mapping));
  if (asTyped.size === 0) return () => undefined;
  // Signs stay, so that mapping "1" does not also map "-1".
  const loosely = (text: string): string =>
    /\p{L}/u.test(text) ? labelKey(text) + text.replace(/[^+?<>]/g, "") : text;
  const folded = new Map([...asTyped].map(([text, range]) => [loosely(text), range]));
  return (text) => (asTyped.has(text) ? asTyped.get(text) : folded.get(loosely(text)));
}

function scalesByFit(keys: string[]): Scale[] {
  const matches = ({ ranges }: Scale): number => keys.filter((key) => ranges.has(key)).length;
  return SCALES.toSorted((one, other) => matches(other) - matches(one));
}

/** Reads the texts of one field together, because "Moderate damage" means what the scale around it says. */
export function readLabels(texts: string[], mapping?: LabelMapping): LabelReading[] {
  const mapped = mappingLookup(mapping);
  const found = texts.map(findLabel);
  const scales = scalesByFit([...new Set(found.flatMap((label) => label?.key ?? []))]);

  return texts.map((whole, index) => {
    const label = found[index];
    const text = mapped(whole) === undefined ? (label?.typed ?? whole) : whole;
    const chosen = mapped(text);
    if (chosen !== undefined) return { text, scale: ANALYST_SCALE, range: chosen };
    if (/^[-–—]*$/.test(text) || (label && NOT_ASSESSED.has(label.key))) {
      return { text, scale: NOT_ASSESSED_SCALE, range: null };
    }
    // Python writes a missing value as "None". Among the labels of a scale without that word, it may be just that.
    const doubtful = label?.key === "none" && !scales[0].ranges.has("none");
    const scale = label && !doubtful ? scales.find(({ ranges }) => ranges.has(label.key)) : undefined;
    return { text, scale: scale?.name ?? null, range: (label && scale?.ranges.get(label.key)) ?? null };
  });
}
