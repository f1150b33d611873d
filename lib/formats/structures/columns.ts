import { InputError } from "../input-error";
import { fieldKey } from "../rows/field-key";

/** By unit, written without spaces, slashes or "per": the factor to the unit that the core uses. "" is no unit. */
export type Units = Record<string, number>;

export interface Column {
  /** As the documentation spells it. */
  title: string;
  /** Alternatives, as a pattern over plain lower-case words. */
  names: string;
  /** None for a column of text. */
  units?: Units;
  optional?: boolean;
}

export const LENGTH: Units = { "": 1, m: 1, cm: 0.01, mm: 0.001 };
export const MASS: Units = { "": 1, t: 1, ton: 1, tonne: 1, tonnes: 1, tons: 1, kg: 0.001, kns2m: 1 };
export const FORCE: Units = { "": 1, kn: 1, n: 0.001, mn: 1000 };
export const STIFFNESS: Units = { "": 1, knm: 1, nmm: 1, nm: 0.001, knmm: 1000, mnm: 1000, kncm: 100 };
export const RATIO: Units = { "": 1, ratio: 1, rad: 1, percent: 0.01, pct: 0.01, ratiopercent: 0.01 };

export const STOREY: Column = { title: "storey", names: "(storey|story|floor|level|kat)( no| number)?" };

export interface Placed {
  at: number;
  heading: string;
  unit: string;
}

/** Where each column stands. A heading is a name and then a unit, and belongs to the longest name that begins it. */
export function placeColumns(headings: string[], columns: Record<string, Column>): Map<string, Placed[]> {
  const places = new Map<string, Placed[]>();
  for (const [at, heading] of headings.entries()) {
    const words = fieldKey(heading.replace("%", " percent ").replace(/kN|MN/g, (unit) => unit.toLowerCase()));
    const readings = Object.entries(columns).flatMap(([key, { names, units }]) => {
      const match = words.match(new RegExp(`^(?:${names})${units ? "(?: (?<unit>.*))?" : ""}$`));
      return match ? [{ key, unit: (match.groups?.unit ?? "").replace(/\bper\b|\bin (?=.)| /g, "") }] : [];
    });
    const [best] = readings.sort((a, b) => a.unit.length - b.unit.length);
    if (best) places.set(best.key, [...(places.get(best.key) ?? []), { at, heading, unit: best.unit }]);
  }
  return places;
}

/** Of the headings that could be this column, the one whose unit is known. */
export function chosenPlace(places: Placed[], { title, units = { "": 1 } }: Column): Placed & { factor: number } {
  const known = places.filter(({ unit }) => Object.hasOwn(units, unit));
  if (known.length === 0) throw new InputError(`The unit of "${places[0].heading}" is not known. Give it as ${title}.`);
  if (known.length > 1)
    throw new InputError(`Both "${known[0].heading}" and "${known[1].heading}" could be ${title}. Remove one.`);
  return { ...known[0], factor: units[known[0].unit] };
}
