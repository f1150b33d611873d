import type { Field } from "../rows/field";
import { byName } from "../rows/field-key";
import { PLACES, type Rows } from "../rows/rows";
import { chosenField } from "./chosen-field";
import { counted } from "./wording";

export const ID_NAMES = [
  /^(id|(building|bldg|bina|yapi) ?id)$/,
  /^((building|bldg|structure|bina|yapi) ?(no|number|code|ref|kodu|kod|numarasi|kimlik|kimlik no|uid)|uavt( \w+)*|aski kodu|maks( \w+)*)$/,
  /^(uid|uuid|guid|global ?id|(osm|osm way|full|gers|feature|site|custom site|record) id|instance id|key|kimlik|kayit no)$/,
  /^(fid|object ?id|ogc fid|gid|no|sira|sira no|ref|code|kod|station code)$/,
  /^placemark name$/,
  /^placemark id$/,
];

function isAscending(texts: string[]): boolean {
  for (let at = 1; at < texts.length; at++) {
    const [before, text] = [texts[at - 1], texts[at]];
    if (text.length < before.length || (text.length === before.length && text <= before)) return false;
  }
  return texts[0] !== "";
}

function textsOf(field: Field, accepted: Uint32Array): { texts: string[]; distinct: number } {
  const texts = new Array<string>(accepted.length);
  for (let at = 0; at < accepted.length; at++) texts[at] = field.at(accepted[at]);
  if (isAscending(texts)) return { texts, distinct: texts.length };
  const seen = new Set(texts);
  return { texts, distinct: seen.size - Number(seen.has("")) };
}

/** Each row's id. A door number or a name that many rows share is none, and then rows are numbered from 1. */
export function idsOf(rows: Rows, accepted: Uint32Array, free: Field[]): { ids: string[]; field: Field | undefined } {
  const chosen = chosenField(rows, "idField");
  for (const field of chosen ? [chosen] : byName(free, ...ID_NAMES)) {
    // A building that was inspected again repeats its id, so some repeats are allowed.
    const needed = chosen ? 0 : accepted.length * (field.name === PLACES.name ? 1 : 0.5);
    if (field.values.length - 1 < needed) continue;
    const { texts, distinct } = textsOf(field, accepted);
    if (distinct < needed) continue;

    const blank = texts.filter((text) => text === "").length;
    const repeated = texts.length - blank - distinct;
    if (blank > 0) rows.warnings.add(`The id in "${field.name}" is empty in ${counted(blank, "row")}.`);
    if (repeated > 0)
      rows.warnings.add(`An id in "${field.name}" is repeated in ${counted(repeated, "row")}. All rows are kept.`);
    return { ids: texts, field };
  }
  return { ids: Array.from(accepted, (row) => String(row + 1)), field: undefined };
}
