import { curveColumns, runColumns } from "@/lib/formats/structures/ida-table";
import { modelToJson } from "@/lib/formats/structures/model-json";
import { factorColumns, responseColumns } from "@/lib/formats/structures/response-table";
import { classifiedColumns } from "@/lib/formats/structures/storey-table";
import { tableBytes } from "@/lib/formats/write-table";
import type { ItemData, ItemKind } from "./items";
import type { ExportName } from "./requests";

/** Loads the item's data, if it is of one of these kinds. */
type Load = <Kind extends ItemKind>(...kinds: Kind[]) => Promise<ItemData[Kind]>;

export async function itemFile(name: ExportName, load: Load): Promise<Iterable<Uint8Array>> {
  switch (name) {
    case "model.json":
      return [Buffer.from(modelToJson((await load("structure", "calibration")).model))];
    case "response.csv":
      return tableBytes(name, responseColumns([await load("response", "placement")]));
    case "curves.csv":
      return tableBytes(name, curveColumns(await load("fragility")));
    case "runs.csv":
      return tableBytes(name, runColumns((await load("fragility")).runs));
    case "damage.csv":
      return tableBytes(name, factorColumns(await load("strains")));
    case "classified.csv":
      return tableBytes(name, classifiedColumns((await load("classifier")).classified));
  }
}
