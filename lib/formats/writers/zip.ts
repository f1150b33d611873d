import { Zip, ZipDeflate } from "fflate";
import { pastLimit } from "../limits";

/** Beyond this, an archive needs the ZIP64 extension, which fflate does not write. */
const LARGEST_MEMBER_BYTES = 2 ** 32 - 1;

export function* zipBytes(members: Record<string, Iterable<Uint8Array>>): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  for (const [name, pieces] of Object.entries(members)) {
    const member = new ZipDeflate(name, { level: 1 });
    // A fixed date, so that the same table always gives the same bytes.
    member.mtime = new Date(2000, 0, 1);
    zip.add(member);
    let size = 0;
    for (const piece of pieces) {
      size += piece.length;
      if (size > LARGEST_MEMBER_BYTES) throw pastLimit("The unpacked size", LARGEST_MEMBER_BYTES, "bytes");
      member.push(piece);
      yield* ready.splice(0);
    }
    member.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}
