import { rmSync } from "node:fs";
import { textAt } from "@/lib/damage/buildings";
import { GRADES } from "@/lib/damage/grades";
import { type OutputColumn, writeTable, writeWhole } from "@/lib/formats/write-table";
import { inPieces } from "@/lib/formats/writers/columns";
import { zipBytes } from "@/lib/formats/writers/zip";
import { type SimulatedEvent, simulateEvent } from "@/lib/simulation/simulate-event";
import { BIN } from "../support/command-line";
import { type Bench, peerProgram, type Suite, secondsOf, timeProcess } from "./benchmark";

const LABELS = ["Hasarsız", "Az Hasarlı", "Orta Hasarlı", "Ağır Hasarlı", "Acil Yıktırılacak", "Yıkık"];
const TELL_MEMORY = "data:text/javascript,process.on('exit',()=>console.log(process.resourceUsage().maxRSS))";
const ogr2ogr = peerProgram("oq", "ogr2ogr");

function kmz(rowCount: number, placemark: (row: number) => string) {
  const head = '<?xml version="1.0" encoding="UTF-8"?>\n<kml xmlns="http://www.opengis.net/kml/2.2"><Document>\n';
  return zipBytes({ "doc.kml": inPieces(head, rowCount, placemark, "</Document></kml>\n") });
}

/** Files as other programs write them, by job name. */
function foreignFiles({ buildings: { ids, lon, lat, traits }, grades }: SimulatedEvent) {
  const point = (row: number) =>
    `<Point><coordinates>${lon[row].toFixed(6)},${lat[row].toFixed(6)},0</coordinates></Point>`;
  const places = (row: number) => [
    ["il", textAt(traits.province, row)],
    ["ilce", textAt(traits.district, row)],
  ];
  const byGrade = ids.map((_, row) => row).sort((one, other) => grades[one] - grades[other]);
  return {
    "folders.kmz": kmz(ids.length, (at) => {
      const row = byGrade[at];
      const data = places(row).map(([name, value]) => `<Data name="${name}"><value>${value}</value></Data>`);
      const opening = grades[byGrade[at - 1]] === grades[row] ? "" : `<Folder><name>${LABELS[grades[row]]}</name>\n`;
      const closing = grades[byGrade[at + 1]] === grades[row] ? "" : "</Folder>\n";
      return `${opening}<Placemark><name>${ids[row]}</name><ExtendedData>${data.join("")}</ExtendedData>${point(row)}</Placemark>\n${closing}`;
    }),
    "description-tables.kmz": kmz(ids.length, (row) => {
      const cells = [...places(row), ["hasar", LABELS[grades[row]]]].map(
        (pair) => `<tr><td>${pair.join("</td><td>")}</td></tr>`,
      );
      return `<Placemark><name>${ids[row]}</name><description><![CDATA[<table>${cells.join("")}</table>]]></description>${point(row)}</Placemark>\n`;
    }),
    "footprints.geojsonl": inPieces(
      "",
      ids.length,
      (row) => {
        const ring = [
          [0, 0],
          [1, 0],
          [1, 1],
          [0, 1],
          [0, 0],
        ].map(([east, north]) =>
          [lon[row] + east * 1e-4, lat[row] + north * 1e-4].map((degrees) => Number(degrees.toFixed(7))),
        );
        return `${JSON.stringify({ type: "Feature", properties: { id: ids[row] }, geometry: { type: "Polygon", coordinates: [ring] } })}\n`;
      },
      "",
    ),
  };
}

function timeConvert({ scratch, report }: Bench, name: string, rows: number) {
  const { seconds, stdout } = timeProcess(process.execPath, [
    "--import",
    TELL_MEMORY,
    BIN,
    "convert",
    scratch(name),
    "--out",
    scratch("ours.csv"),
  ]);
  // Given a folder, ogr2ogr writes every layer. It writes no positions, which only makes its job lighter.
  rmSync(scratch("theirs"), { force: true, recursive: true });
  const peer = ogr2ogr && timeProcess(ogr2ogr, ["-f", "CSV", scratch("theirs"), scratch(name)]);
  report({
    job: `convert ${name}`,
    rows,
    seconds,
    peer: peer ? { name: "ogr2ogr", seconds: peer.seconds } : undefined,
    remark: `${Math.round(Number(stdout) / 1024)} MB`,
  });
}

export const run: Suite = async (bench) => {
  const { sizes, scratch, report } = bench;
  for (const rows of sizes) {
    const event = simulateEvent({ seed: 1, buildingCount: rows });
    for (const [name, pieces] of Object.entries(foreignFiles(event))) {
      await writeWhole(scratch(name), pieces);
      timeConvert(bench, name, rows);
    }

    const { ids, lon, lat, traits } = event.buildings;
    const columns: OutputColumn[] = [
      { name: "id", values: ids },
      { name: "lon", values: lon, decimals: 6 },
      { name: "lat", values: lat, decimals: 6 },
      { name: "damage", values: { values: [...GRADES], codes: Uint32Array.from(event.grades) } },
      { name: "province", values: traits.province },
      { name: "district", values: traits.district },
    ];
    // A sheet holds no more than 2^20 rows.
    for (const extension of ["csv", "geojson", "geojsonl", "kml", "kmz", ...(rows < 2 ** 20 ? ["xlsx"] : [])]) {
      const name = `points.${extension}`;
      report({ job: `write ${name}`, rows, seconds: await secondsOf(() => writeTable(scratch(name), columns)) });
      timeConvert(bench, name, rows);
    }
    if (ogr2ogr) {
      rmSync(scratch("points.shp.zip"), { force: true });
      timeProcess(ogr2ogr, [
        "-f",
        "ESRI Shapefile",
        "-lco",
        "ENCODING=UTF-8",
        scratch("points.shp.zip"),
        scratch("points.geojsonl"),
      ]);
      timeConvert(bench, "points.shp.zip", rows);
    }

    const wide = Array.from(
      { length: 66 },
      (_, at): OutputColumn => ({ name: `x${at}`, values: at % 2 ? lon : lat, decimals: 3 }),
    );
    report({
      job: "write 67 columns as CSV",
      rows,
      seconds: await secondsOf(() => writeTable(scratch("wide.csv"), [columns[0], ...wide])),
    });
  }
};
