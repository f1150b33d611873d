import { foldText } from "@/lib/damage/fold-text";

/** A field's name as plain words: "HasarDurumu", "hasar_durumu" and "HASAR DURUMU" are all "hasar durumu". */
export function fieldKey(name: string): string {
  return foldText(name.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2"));
}

/** The same without a remark in brackets, or the groups that Kobo puts in front: "building/storeys (count)". */
export function leafKey(name: string): string {
  const bare = name.replace(/[([][^()[\]]*[)\]]/g, " ");
  return fieldKey(bare.slice(bare.lastIndexOf("/") + 1));
}

/** The items whose names match, those of the earlier patterns first. */
export function byName<Named extends { name: string }>(items: Named[], ...patterns: RegExp[]): Named[] {
  const keys = items.map(({ name }) => leafKey(name));
  return [...new Set(patterns.flatMap((pattern) => items.filter((_, at) => pattern.test(keys[at]))))];
}
