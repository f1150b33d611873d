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

/** Counts the different texts other than "". A table of row numbers does it several times faster than a Set. */
function distinctCount(texts: string[]): number {
  const mask = 2 ** Math.ceil(Math.log2(2 * texts.length)) - 1;
  const slots = new Int32Array(mask + 1).fill(-1);
  let count = 0;
  for (let row = 0; row < texts.length; row++) {
    const text = texts[row];
    if (text === "") continue;
    let hash = text.length;
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ text.charCodeAt(at), 0x9e3779b1);
    let slot = (hash ^ (hash >>> 15)) & mask;
    while (slots[slot] >= 0 && texts[slots[slot]] !== text) slot = (slot + 1) & mask;
    if (slots[slot] < 0) count++;
    slots[slot] = row;
  }
  return count;
}

/** Each row's id. A door number or a name that many rows share is none, and then rows are numbered from 1. */
export function idsOf(rows: Rows, accepted: Uint32Array, free: Field[]): { ids: string[]; field: Field | undefined } {
  const chosen = chosenField(rows, "idField");
  for (const field of chosen ? [chosen] : byName(free, ...ID_NAMES)) {
    // A building that was inspected again repeats its id, so some repeats are allowed.
    const needed = chosen ? 0 : accepted.length * (field.name === PLACES.name ? 1 : 0.5);
    if (field.values.length - 1 < needed) continue;
    const texts = new Array<string>(accepted.length);
    for (let at = 0; at < accepted.length; at++) texts[at] = field.at(accepted[at]);
    const distinct = distinctCount(texts);
    if (distinct < needed) continue;

    const blank = texts.includes("") ? texts.filter((text) => text === "").length : 0;
    const repeated = texts.length - blank - distinct;
    if (blank > 0) rows.warnings.add(`The id in "${field.name}" is empty in ${counted(blank, "row")}.`);
    if (repeated > 0)
      rows.warnings.add(`An id in "${field.name}" is repeated in ${counted(repeated, "row")}. All rows are kept.`);
    return { ids: texts, field };
  }
  return { ids: Array.from(accepted, (row) => String(row + 1)), field: undefined };
}
