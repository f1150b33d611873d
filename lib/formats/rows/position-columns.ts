import { fieldKey } from "./field-key";

export interface AxisColumns {
  x: number;
  y: number;
}

const DEGREES = [/\b(longitude|longitud|lon|long|lng|boylam|boylami)\b/, /\b(latitude|latitud|lat|enlem|enlemi)\b/];
const COMPASS = [/\b(easting|saga|dogu)\b/, /\b(northing|yukari|kuzey)\b/];
const LETTERS = [/\bx(coord|koor)?\b/, /\by(coord|koor)?\b/];

/** A station table also gives the epicentre, and a form the place where it was opened. */
const OF_SOMETHING_ELSE = /\b(event|ev|eq|epicent\w+|epi|hypocent\w+|episantr|deprem|earthquake|merkez ussu)\b/;
const SECOND_BEST = /\b(start|device|sample|min|max|bbox)\b/;

/** Unlike "latitude", a letter or a point of the compass may name anything, such as a component of PGA. */
const OF_COORDINATES =
  /^((point|coord\w*|koord\w*|utm|tm|centroid|center|gps|konum|deger\w*|itrf\w*|wgs\w*|ed\w*|geo\w*|bina|building|station|istasyon|[mxy]|\d+\w?)( |$))*$/;

function axisPair(keys: string[], words: RegExp[]): AxisColumns | undefined {
  const [xWord, yWord] = words;
  const candidates = (word: RegExp, otherWord: RegExp): { at: number; rest: string }[] =>
    keys
      .flatMap((key, at) =>
        word.test(key) && !otherWord.test(key) && !OF_SOMETHING_ELSE.test(key)
          ? { at, rest: key.replace(word, "").replace("  ", " ").trim() }
          : [],
      )
      .filter(({ rest }) => words === DEGREES || OF_COORDINATES.test(rest))
      .sort((one, other) => rank(one.rest) - rank(other.rest));
  const rank = (rest: string): number => (rest === "" ? 0 : SECOND_BEST.test(rest) ? 2 : 1);
  const [xs, ys] = [candidates(xWord, yWord), candidates(yWord, xWord)];
  if (xs.length === 0 || ys.length === 0) return undefined;
  return { x: xs[0].at, y: (ys.find(({ rest }) => rest === xs[0].rest) ?? ys[0]).at };
}

/** The two columns of a header that hold the position. Names decide, never ranges: in Türkiye the two overlap. */
export function axisColumns(header: string[], projected: boolean): AxisColumns | undefined {
  const keys = header.map((name) => (name.length > 200 ? "" : fieldKey(name)));
  const order = projected ? [COMPASS, LETTERS, DEGREES] : [DEGREES, COMPASS, LETTERS];
  return order.map((words) => axisPair(keys, words)).find(Boolean);
}

/** Which way round a column holding both numbers says that they are. */
export function namedOrder(name: string): "lon-lat" | "lat-lon" | undefined {
  const key = fieldKey(name);
  const [lonAt, latAt] = [key.search(/lon|lng|boylam|^x ?y$/), key.search(/lat|enlem|y$/)];
  if (lonAt < 0 || latAt < 0) return undefined;
  return lonAt < latAt ? "lon-lat" : "lat-lon";
}
