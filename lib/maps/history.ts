import { surveyTime } from "@/lib/register/listing";
import type { Register } from "@/lib/register/register";
import type { History } from "./map-data";

/** Groups every row by its place, in the order of import. */
export function historyOf({ kind, listings, placeOfRow }: Register): History {
  const starts = new Uint32Array(kind.length + 1);
  for (const places of placeOfRow) for (const place of places) starts[place + 1]++;
  for (let place = 0; place < kind.length; place++) starts[place + 1] += starts[place];
  const count = starts[kind.length];
  const history: History = {
    starts,
    upload: new Uint32Array(count),
    row: new Uint32Array(count),
    label: new Uint32Array(count),
    surveyedAt: new Float64Array(count),
  };
  const next = starts.slice();
  listings.forEach((listing, upload) => {
    placeOfRow[upload].forEach((place, row) => {
      const at = next[place]++;
      history.upload[at] = upload;
      history.row[at] = row;
      history.label[at] = listing.table.labelCodes[row];
      history.surveyedAt[at] = surveyTime(listing, row);
    });
  });
  return history;
}
