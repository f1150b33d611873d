import type { Positions } from "@/lib/damage/buildings";
import { cellSpeller, inPieces, type OutputColumn, rowCountOf } from "./columns";
import type { Drawing } from "./drawing";
import { nameText } from "./kml";
import { placedRows } from "./placed-rows";
import { XML_DECLARATION } from "./xml-text";

const HEAD = `${XML_DECLARATION}<gpx version="1.1" creator="Aftermap" xmlns="http://www.topografix.com/GPX/1/1">\n`;

/**
 * A waypoint for each row that has a position. If the table has the columns `team` and `order`, each team's rows are
 * also a route. Map programs read names and descriptions as HTML, as Google Earth does.
 */
export function gpxBytes(columns: OutputColumn[], positions?: Positions, drawing?: Drawing): Iterable<Uint8Array> {
  const { positionAt, others } = placedRows(columns, positions);
  const cells = new Map(others.map((column) => [column.name, cellSpeller(column, nameText)]));
  const [first = () => ""] = cells.values();
  const [team, order] = [cells.get("team"), cells.get("order")];
  const facts = [...cells].map(([name, cell]) => ({ heading: nameText(name), cell }));
  const rowCount = rowCountOf(columns[0]);

  function point(tag: string, row: number): string {
    const [lon, lat] = positionAt(row).split(",");
    if (!lon) return "";
    // A handheld cuts names short, so the stop's number comes first.
    const name = team && order ? `${team(row)}.${order(row)} ${first(row)}` : first(row);
    const said = facts.flatMap(({ heading, cell }) => (cell(row) ? `${heading}: ${cell(row)}` : []));
    return `<${tag} lat="${lat}" lon="${lon}"><name>${name}</name><desc>${said.join("; ")}</desc></${tag}>\n`;
  }

  function routes(): string {
    if (!team || !order) return "";
    const walks = new Map<string, number[]>();
    for (let row = 0; row < rowCount; row++) {
      if (!walks.has(team(row))) walks.set(team(row), []);
      walks.get(team(row))?.push(row);
    }
    const spelled = [...walks].map(([name, rows]) => {
      const stops = rows.sort((a, b) => Number(order(a)) - Number(order(b))).map((row) => point("rtept", row));
      return `<rte><name>Team ${name}</name>\n${stops.join("")}</rte>\n`;
    });
    return spelled.join("");
  }

  const about = drawing
    ? `<metadata><name>${nameText(drawing.title)}</name><desc>${nameText(drawing.notes.join(" "))}</desc></metadata>\n`
    : "";
  return inPieces(HEAD + about, rowCount, (row) => point("wpt", row), `${routes()}</gpx>\n`);
}
