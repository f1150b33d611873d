// Simulated tables of buildings, whose true causes of damage are known.
import { writeFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { readPlainTable } from "@/lib/formats/read-plain-table";
import { seededRandom, standardNormal } from "@/lib/numerics/random";

export type Row = Record<string, string | number>;

export function csvOf(rows: Row[]) {
  const names = Object.keys(rows[0]);
  return `${[names, ...rows.map((row) => names.map((name) => row[name]))].map((cells) => cells.join(",")).join("\n")}\n`;
}

export function rowsOf(csv: string): Record<string, string>[] {
  return parse(csv, { columns: true, bom: true });
}

export function tableAt(path: string, rows: Row[] | string) {
  writeFileSync(path, typeof rows === "string" ? rows : csvOf(rows));
  return readPlainTable({ name: "table.csv", path });
}

/** Damage follows the valley, the ward within it, the walls and the age. `colour` is noise. */
export function villageRows(count: number, seed = 1, wardCount = 100): Row[] {
  const ground = seededRandom(0);
  const valleys = Array.from({ length: wardCount / 5 }, () => standardNormal(ground));
  const wards = Array.from(
    { length: wardCount },
    (_, ward) => valleys[ward % valleys.length] + 0.7 * standardNormal(ground),
  );
  const random = seededRandom(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  return Array.from({ length: count }, (_, row) => {
    const [ward, walls, age] = [below(wardCount), below(3), below(90)];
    const damage = wards[ward] + (walls - 1) + (age - 45) / 45 + 0.5 * standardNormal(random);
    return {
      building_id: `B${seed}-${row}`,
      valley_id: ward % valleys.length,
      ward_id: ward,
      walls: ["concrete", "brick", "stone"][walls],
      age,
      has_timber: below(2),
      colour: ["red", "white"][below(2)],
      damage: damage < -0.7 ? "slight" : damage < 0.7 ? "moderate" : "collapsed",
    };
  });
}

/** Risk follows age, storeys and a soft storey. */
export function screeningRows(count: number, seed = 1): Row[] {
  const random = seededRandom(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const noYes = () => ["no", "yes"][below(2)];
  return Array.from({ length: count }, (_, row) => {
    const [storeys, age, soft] = [2 + below(6), 5 + below(50), noYes()];
    const risk = age / 90 + storeys / 25 + (soft === "yes" ? 0.25 : 0) - 0.3 + 0.05 * standardNormal(random);
    return {
      id: `S${row}`,
      lon: (36.9 + 0.02 * random()).toFixed(5),
      lat: (37.57 + 0.02 * random()).toFixed(5),
      town: `Town ${"ABC"[row % 3]}`,
      storeys,
      age,
      system: ["frame", "frame_and_wall"][below(2)],
      quality: ["good", "moderate", "poor"][below(3)],
      soft_storey: soft,
      overhang: noYes(),
      vertical_irregularity: noYes(),
      plan_irregularity: noYes(),
      short_column: noYes(),
      slope: noYes(),
      neighbours: ["detached", "middle", "end"][below(3)],
      slabs: ["level", "uneven"][below(2)],
      vs30: 200 + below(700),
      ss: (0.4 + random()).toFixed(2),
      risky_storeys: Math.round(storeys * Math.min(Math.max(risk, 0), 1)),
    };
  });
}
