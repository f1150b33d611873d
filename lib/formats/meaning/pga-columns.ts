import { InputError } from "../input-error";
import type { PgaUnit } from "../reading";
import type { Component } from "../rows/components";
import type { Field } from "../rows/field";
import { fieldKey } from "../rows/field-key";

/** Standard gravity is 980.665 cm/s² by definition. */
const GAL_PER_UNIT: Record<PgaUnit, number> = { gal: 1, g: 980.665, "%g": 9.80665, "m/s2": 100 };

const PGA_WORD = /\b(pga|pha|peak (ground )?acc\w*|ivme\w*|eyi)\b|\bpga(?=[a-z])/;
const NOT_A_PEAK =
  /\b(sigma|std|stddev|phi|tau|ln|log|time|zaman\w*|flag|unit|units|birim\w*|pred\w*|residual|ratio)\b/;
const COMPONENTS: [Component, RegExp][] = [
  ["ns", /\b(ns|n s|n|north( south)?|kg|k g|kuzey( guney)?|h1|hnn|y)\b/],
  ["ew", /\b(ew|e w|e|east( west)?|db|d b|dogu( bati)?|h2|hne|x)\b/],
  ["ud", /\b(ud|u d|u|z|v|up|vert\w*|dusey|hnz)\b/],
];

export type PgaColumns = Partial<Record<Component | "single", Field>>;

export function componentIn(text: string): Component | undefined {
  const words = fieldKey(text).replace(PGA_WORD, " ");
  return COMPONENTS.find(([, names]) => names.test(words))?.[0];
}

export function pgaColumns(fields: Field[]): PgaColumns {
  // In the flatfiles of ESM, U and V are the horizontals.
  const [ns, ew, ud] = ["u pga", "v pga", "w pga"].map((key) => fields.find(({ name }) => fieldKey(name) === key));
  if (ns && ew && ud) return { ns, ew, ud };

  const columns: PgaColumns = {};
  for (const field of fields) {
    const key = fieldKey(field.name);
    const component = componentIn(field.name);
    // AFAD's reports head the columns with just a direction and a unit: "N-S (gal)".
    const isPeak = PGA_WORD.test(key) || (component && /\bgal\b/.test(key));
    if (!isPeak || NOT_A_PEAK.test(key)) continue;
    // Ground-motion models predict the mean of the horizontals, so that goes before their maximum.
    if (!component && /\b(geo ?mean|geometric|gm|rot ?d50)\b/.test(key)) columns.single = field;
    columns[component ?? "single"] ??= field;
  }
  return columns;
}

/** Gal in one of the unit that a text names, such as "PGA (cm/s²)" or "%g". */
export function galPerUnitIn(text: string): number | undefined {
  const key = fieldKey(text.replace(/%\s*g\b|\bg\s*\(?%/i, " pctg "))
    .replace(PGA_WORD, " ")
    .replace(COMPONENTS[0][1], " ");
  const perSquareSecond = key.match(/\b(cm|mm|m) ?(ps|s|sn|sec) ?(2|s)\b/)?.[1];
  if (perSquareSecond) return { mm: 0.1, cm: 1, m: 100 }[perSquareSecond];
  if (/\bgals?\b/.test(key)) return GAL_PER_UNIT.gal;
  if (/\b(pct ?g|percent g|yuzde g)\b/.test(key)) return GAL_PER_UNIT["%g"];
  if (/\b(mg|milli g)\b/.test(key)) return GAL_PER_UNIT.g / 1000;
  return /\bg\b/.test(key) ? GAL_PER_UNIT.g : undefined;
}

/** Gal in one unit of a column, row by row. A unit that nothing states is asked for: sizes are no safe guide. */
export function unitReader(field: Field, fields: Field[], chosen: PgaUnit | undefined): (row: number) => number {
  const keys = fields.map(({ name }) => fieldKey(name));
  // OpenQuake's station table is in g by definition.
  const isOpenQuake =
    fieldKey(field.name) === "pga value" && keys.some((key) => /^(pga ln sigma|station type)$/.test(key));
  const stated = galPerUnitIn(field.name) ?? (isOpenQuake ? GAL_PER_UNIT.g : undefined);
  const fixed = chosen ? GAL_PER_UNIT[chosen] : stated;
  if (fixed) return () => fixed;
  const units = fields[keys.findIndex((key) => /^(pga |ivme )?(units?|birimi?)$/.test(key))];
  return (row) => {
    const inRow = units && galPerUnitIn(units.at(row));
    if (!inRow)
      throw new InputError(
        `The unit of "${field.name}" is not stated. Say whether it is gal, g, %g or m/s2.`,
        "pgaUnit",
      );
    return inRow;
  };
}
