import { foldText } from "@/lib/damage/fold-text";
import { requireWithin } from "@/lib/structures/model";
import type { MemberKind, StrainedStorey } from "@/lib/structures/storeys/damage-factor";
import { InputError } from "../input-error";
import type { InputFile } from "../reading";
import { RATIO, STOREY } from "./columns";
import { readTable, storeyNumber, type TableRow } from "./table";

const COLUMNS = {
  run: { title: "run", names: "run|(load )?case|record|analysis", optional: true },
  storey: STOREY,
  member: { title: "member", names: "(member|component)( type| kind)?|type|kind" },
  strain: { title: "plastic_strain", names: "(equivalent )?plastic strain|peeq|strain", units: RATIO },
  count: { title: "count", names: "count|share", units: { "": 1, percent: 1 }, optional: true },
};

function kindOf(row: TableRow<"member">): MemberKind {
  const words = foldText(row.text("member"));
  if (/\b(columns?|kolon)\b/.test(words)) return "column";
  if (/\b(beams?|spandrels?|kiris)\b/.test(words)) return "beam";
  if (/\b(slabs?|floor|doseme)\b/.test(words)) return "slab";
  throw new InputError(`${row.where}: the member is "${row.text("member")}". Expected column, beam or slab.`);
}

/** Members' plastic strains from any solver, by run and then from the ground up. */
export function readStrains(file: InputFile): Promise<StrainedStorey[]> {
  return readTable(file, COLUMNS, (table) => {
    const storeys = new Map<string, StrainedStorey>();
    for (const row of table.rows) {
      const [run, storey] = [row.text("run"), storeyNumber(row)];
      const plasticStrain = row.number("strain");
      const count = table.has("count") ? row.number("count") : 1;
      requireWithin(
        `${row.where}: the plastic strain`,
        plasticStrain,
        0,
        0.5,
        "a ratio; for percentages, put % in the heading",
      );
      requireWithin(`${row.where}: the count`, count, 0, 1e9);
      const entry = storeys.get(`${storey} ${run}`) ?? { run, storey, members: [] };
      storeys.set(`${storey} ${run}`, entry);
      entry.members.push({ kind: kindOf(row), plasticStrain, count });
    }
    return [...storeys.values()].sort(
      (a, b) => a.run.localeCompare(b.run, "en", { numeric: true }) || a.storey - b.storey,
    );
  });
}
