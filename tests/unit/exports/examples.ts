import { parse } from "csv-parse/sync";
import { strFromU8, unzipSync } from "fflate";
import type { Export } from "@/lib/exports/export";
import { EXPORT_WORDS } from "@/lib/exports/words";
import { tableBytes } from "@/lib/formats/write-table";
import { listing } from "../../support/listings";
import { mapOf } from "../../support/maps";

export const REAL = { simulated: false, madeAt: "2023-02-08T09:30:00.000Z", words: EXPORT_WORDS.en };
export const SIMULATED = { ...REAL, simulated: true };

/** Its middle grade is severe, and 0.6 of it is severe or worse. */
export const CHANCES = [0.1, 0.1, 0.2, 0.3, 0.1, 0.2];

/** One place of each sort. The first three are in one district, and the rest in another. */
export async function mixedMap(chances: number[] | undefined, more: Parameters<typeof mapOf>[2] = {}) {
  const ids = ["twice", "locked-later", "locked", "seen", "unvisited"];
  const fields = listing("field", [
    { north: 0, grade: "collapsed", date: "2023-02-09" },
    { north: 100, grade: "none", date: "2023-02-07" },
  ]);
  const revisits = listing("field", [
    { north: 0, grade: "slight", date: "2023-02-07" },
    { north: 100, date: "2023-02-10" },
    { north: 200, date: "2023-02-10" },
  ]);
  revisits.table.labels = revisits.table.labels.map((label) => ({ ...label, text: label.text || "Bina Kilitli" }));
  const listings = [
    listing(
      "inventory",
      ids.map((id, at) => ({ id, north: 100 * at, traits: { district: at < 3 ? "Onikişubat" : "Dulkadiroğlu" } })),
    ),
    fields,
    revisits,
    listing("imagery", [
      { north: 300, grade: "moderate" },
      { id: "stray", east: 500, grade: "collapsed" },
      { id: "block", east: 900, grade: "severe", blockRadiusM: 60 },
    ]),
  ];
  return (await mapOf(listings, chances, more)).map;
}

export async function bytesOf({ columns, drawing }: Export, format: string) {
  return Buffer.concat([...(await tableBytes(`export.${format}`, columns, undefined, drawing))]);
}

export async function rowsOf(table: Export): Promise<Record<string, string>[]> {
  return parse(await bytesOf(table, "csv"), { columns: true });
}

export async function unzipped(table: Export, format: string, member: string) {
  return strFromU8(unzipSync(await bytesOf(table, format))[member]);
}
