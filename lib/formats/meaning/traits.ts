import type { Traits } from "@/lib/damage/buildings";
import type { Field } from "../rows/field";
import { byName } from "../rows/field-key";
import { isMissing, numberReader } from "../rows/numbers";
import { PLACES, type Rows } from "../rows/rows";
import { listed } from "./wording";

export const VS30_NAME = /^vs ?30( (m s|ms|mps|m|value|degeri))?$/;

/** The traits that the product understands, and what files call them, the surest name first. */
const NAMED_TRAITS: Record<string, RegExp[]> = {
  province: [/^(province|il|ili)( ?(name|adi|ad))?$/, /^(addr province|sehir|adm1( \w+)?)$/],
  district: [/^(district|ilce|ilcesi)( ?(name|adi|ad))?$/, /^(addr district|adm2( \w+)?)$/],
  neighbourhood: [
    /^(neighbou?rhood|mahalle|mahallesi|mah)( ?(name|adi|ad|koy))?$/,
    /^(addr neighbou?rhood|neighbourh|koy)$/,
  ],
  building_type: [
    /^(building|bldg) ?(type|t|typ)$/,
    /^((structure|structural|construction) (type|system)|taxonomy|typology|tasiyici sistem( \w+)?|yapi (tipi|turu|sistemi|cinsi)|bina (tipi|turu))$/,
  ],
  storeys: [
    /^(storeys|stories|floors|kat|kat ?(sayisi|adedi|say))$/,
    /^((number of|no of|num|n|count|total) (storeys|stories|floors)|(storey|story|floor) count|building levels|levels|toplam kat( \w+)?)$|^(storeys|stories|floors) above ground|^count floors pre/,
  ],
  age: [/^(age|building age|yas|(bina|yapi) yasi)$/],
  year_built: [/^(year built|built|built year|construction year|year of construction|(yapim|insa|insaat) yili)$/],
  occupants: [/^((number of )?(occupants|residents)|kisi sayisi|oturan sayisi|nufus|population)$/],
  vs30: [VS30_NAME],
};
const NUMERIC = ["storeys", "age", "year_built", "occupants", "vs30"];

const NEVER_TRAITS: string[] = [PLACES.style, PLACES.look, PLACES.id];
const TRAITS_IF_VARIED: string[] = [PLACES.file, PLACES.sheet, PLACES.folder, PLACES.folderPath];

export function traitField(fields: Field[], trait: string): Field | undefined {
  const named = byName(fields, ...NAMED_TRAITS[trait]).filter(({ isEmpty }) => !isEmpty);
  return named.find(({ name }) => name === trait) ?? named[0];
}

export function traitsOf(rows: Rows, accepted: Uint32Array, free: Field[]): Traits {
  const traits = new Map<string, Traits[string]>();
  const rest = new Set(free);
  for (const trait of Object.keys(NAMED_TRAITS)) {
    const field = traitField([...rest], trait);
    if (!field) continue;
    rest.delete(field);
    if (!NUMERIC.includes(trait)) {
      traits.set(trait, field.column(accepted));
      continue;
    }
    const read = numberReader(field.values, rows.decimalMarks);
    const unread: string[] = [];
    const respell = (text: string): string => {
      if (Number.isFinite(read(text))) return String(read(text));
      if (!isMissing(text)) unread.push(text);
      return "";
    };
    traits.set(trait, field.column(accepted, respell));
    if (unread.length === 0) continue;
    // Classes such as "4-7" or "before 1980" are worth keeping, though not as numbers.
    traits.set(`${trait}_as_typed`, field.column(accepted));
    rows.warnings.add(`Not numbers, so kept only as text: ${listed(unread)} in "${field.name}".`);
  }

  for (const field of rest) {
    if (field.isEmpty || NEVER_TRAITS.includes(field.name)) continue;
    if (TRAITS_IF_VARIED.includes(field.name) && field.values.length <= 2) continue;
    if (!traits.has(field.name)) traits.set(field.name, field.column(accepted));
  }
  return Object.fromEntries(traits);
}
