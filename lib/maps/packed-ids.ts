/** Ids as one run of bytes, each followed by a line feed. Millions of strings would block the host while it loads them. */
export interface PackedIds {
  bytes: Uint8Array;
  starts: Uint32Array;
}

const LINE_FEED = 10;

const asBuffer = ({ buffer, byteOffset, length }: Uint8Array): Buffer => Buffer.from(buffer, byteOffset, length);

export function packIds(ids: string[]): PackedIds {
  const bytes = Buffer.from(`\n${ids.map((id) => id.replaceAll("\n", " ")).join("\n")}\n`);
  const starts = new Uint32Array(ids.length + 1);
  for (let at = 0, next = 0; next <= ids.length; at++) if (bytes[at] === LINE_FEED) starts[next++] = at + 1;
  return { bytes, starts };
}

export function idAt({ bytes, starts }: PackedIds, place: number): string {
  return asBuffer(bytes).toString("utf8", starts[place], starts[place + 1] - 1);
}

export function placesWithId({ bytes, starts }: PackedIds, id: string, most: number): number[] {
  const places: number[] = [];
  for (let at = -1; places.length < most; ) {
    at = asBuffer(bytes).indexOf(`\n${id}\n`, at + 1);
    if (at < 0) break;
    places.push(starts.indexOf(at + 1));
  }
  return places;
}
