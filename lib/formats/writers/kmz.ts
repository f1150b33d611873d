import type { Positions } from "@/lib/damage/buildings";
import { cellSpeller, holdsNumbers, inPieces, type OutputColumn } from "./columns";
import type { Drawing, DrawnFolder } from "./drawing";
import { KML_HEAD, KML_TAIL, kmlBytes, nameText, placemarkSpeller } from "./kml";
import { placedRows } from "./placed-rows";
import { xmlText } from "./xml-text";
import { zipBytes } from "./zip";

const iconPath = (folder: number): string => `icons/${folder}.png`;

/** KML spells a colour backwards, as aabbggrr. */
function kmlColour(colour: string, opacity: number): string {
  const alpha = Math.round(255 * opacity).toString(16);
  return alpha.padStart(2, "0") + colour.slice(5, 7) + colour.slice(3, 5) + colour.slice(1, 3);
}

/** A balloon is HTML into which Google Earth pastes cells as they are, so a column with markup in it stays out. */
function suitsBalloon(column: OutputColumn, rows: ArrayLike<number>): boolean {
  if (/[<>$[\]/]/.test(column.name)) return false;
  const { values } = column;
  const cell = holdsNumbers(values) ? null : cellSpeller(column, String);
  let isFilled = false;
  for (let at = 0; at < rows.length; at++) {
    if (holdsNumbers(values) && Number.isFinite(values[rows[at]])) return true;
    const text = cell?.(rows[at]);
    if (text?.includes("<")) return false;
    isFilled ||= Boolean(text);
  }
  return isFilled;
}

function styleKml({ note, fill }: DrawnFolder, id: number, shown: OutputColumn[], showsLabels: boolean): string {
  const cells = shown.map(({ name }) => `<tr><td>${xmlText(name)}</td><td>$[${name}]</td></tr>`);
  const balloon = `<h3>$[name]</h3><p>${xmlText(note)}</p><table>${cells.join("")}</table>`;
  return [
    `<Style id="s${id}">`,
    `<IconStyle><scale>0.6</scale><Icon><href>${iconPath(id)}</href></Icon></IconStyle>`,
    `<LabelStyle><scale>${showsLabels ? 0.8 : 0}</scale></LabelStyle>`,
    fill && `<LineStyle><color>ffffffff</color><width>${fill.outlinePx}</width></LineStyle>`,
    fill && `<PolyStyle><color>${kmlColour(fill.colour, fill.opacity)}</color></PolyStyle>`,
    `<BalloonStyle><text>${xmlText(balloon)}</text></BalloonStyle>`,
    "</Style>\n",
  ].join("");
}

function* styledKml(placed: ReturnType<typeof placedRows>, drawing: Drawing): Generator<Uint8Array> {
  const { title, notes, folders, labels } = drawing;
  const placemark = placemarkSpeller(placed, drawing);
  const inBalloon = folders.map(({ rows }) => placed.others.map((column) => suitsBalloon(column, rows)));
  const styles = folders.map((folder, id) => {
    const shown = placed.others.filter((_, at) => inBalloon[id][at]);
    return styleKml(folder, id, shown, labels !== undefined);
  });
  const description = xmlText(notes.map((note) => `<p>${xmlText(note)}</p>`).join(""));
  const head = `<name>${nameText(title)}</name><open>1</open><description>${description}</description>\n`;
  yield Buffer.from(KML_HEAD + head + styles.join(""));

  const everyColumn = placed.others.map(() => true);
  const opening = (name: string): string => `<Folder><name>${nameText(name)}</name>\n`;
  for (const [id, { within, name, rows }] of folders.entries()) {
    const opensOuter = within !== undefined && within !== folders[id - 1]?.within;
    const closesOuter = within !== undefined && within !== folders[id + 1]?.within;
    const style = `<styleUrl>#s${id}</styleUrl>`;
    yield* inPieces(
      (opensOuter ? opening(within) : "") + opening(name),
      rows.length,
      // GDAL makes a layer of each folder, and the first placemark gives every layer the same columns.
      (at) => placemark(rows[at], at === 0 ? everyColumn : inBalloon[id], style),
      "</Folder>\n".repeat(closesOuter ? 2 : 1),
    );
  }
  yield Buffer.from(KML_TAIL);
}

/** With a drawing, the rows go in folders, and the icons inside the archive so that it needs no network. */
export function kmzBytes(columns: OutputColumn[], positions?: Positions, drawing?: Drawing): Iterable<Uint8Array> {
  if (!drawing) return zipBytes({ "doc.kml": kmlBytes(columns, positions) });
  const folders = drawing.folders.filter(({ rows }) => rows.length > 0);
  return zipBytes({
    "doc.kml": styledKml(placedRows(columns, positions), { ...drawing, folders }),
    ...Object.fromEntries(folders.map(({ icon }, id) => [iconPath(id), [icon]])),
  });
}
