import { byName } from "@/lib/formats/rows/field-key";
import type { ScreeningChoices } from "./choices";
import { COLUMN_NAMES, PARAMETERS, type Parameter, PUBLISHED_COLUMNS } from "./vocabulary";

/** "SS" is the publication's structural system, and anyone else's Ss, so a table must have several of its abbreviations. */
const FEWEST_ABBREVIATIONS = 4;

export interface FoundColumn {
  name: string;
  /** What its numbers stand for, in the publication's own layout. */
  codes?: Record<string, string>;
}

/** Which of a table's columns gives each parameter. Pages import this file. */
export function findColumns(
  names: string[],
  chosen: ScreeningChoices["columns"],
): Partial<Record<Parameter, FoundColumn>> {
  const abbreviated = (parameter: Parameter): string | undefined => {
    const short = PUBLISHED_COLUMNS[parameter]?.name;
    return names.find((name) => name === short) ?? names.find((name) => name.toLowerCase() === short?.toLowerCase());
  };
  const published = PARAMETERS.flatMap((parameter) => abbreviated(parameter) ?? []);
  const isPublished = published.length >= FEWEST_ABBREVIATIONS;
  const taken = [...Object.values(chosen), ...(isPublished ? published : [])];
  const free = names.filter((name) => !taken.includes(name)).map((name) => ({ name }));

  return Object.fromEntries(
    PARAMETERS.flatMap((parameter) => {
      const short = isPublished ? abbreviated(parameter) : undefined;
      const name = chosen[parameter] ?? short ?? byName(free, COLUMN_NAMES[parameter])[0]?.name;
      return name
        ? [[parameter, { name, codes: name === short ? PUBLISHED_COLUMNS[parameter]?.codes : undefined }]]
        : [];
    }),
  );
}
