import { constants, crc32, deflateRawSync } from "node:zlib";
import { Zip, type ZipInputFile } from "fflate";
import { pastLimit } from "../limits";

/** Beyond this, an archive needs the ZIP64 extension, which fflate does not write. */
const LARGEST_MEMBER_BYTES = 2 ** 32 - 1;
const DEFLATED = 8;

export function* zipBytes(members: Record<string, Iterable<Uint8Array>>): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  for (const [name, pieces] of Object.entries(members)) {
    // A fixed date, so that the same table always gives the same bytes.
    const member: ZipInputFile = {
      filename: name,
      size: 0,
      crc: 0,
      compression: DEFLATED,
      mtime: new Date(2000, 0, 1),
    };
    zip.add(member);
    for (const piece of pieces) {
      member.size += piece.length;
      if (member.size > LARGEST_MEMBER_BYTES) throw pastLimit("The unpacked size", LARGEST_MEMBER_BYTES, "bytes");
      member.crc = crc32(piece, member.crc);
      // Node's zlib is far faster than fflate's own. Pieces that end with a flush join into one stream.
      member.ondata?.(null, deflateRawSync(piece, { level: 2, finishFlush: constants.Z_SYNC_FLUSH }), false);
      yield* ready.splice(0);
    }
    member.ondata?.(null, deflateRawSync(""), true);
  }
  zip.end();
  yield* ready;
}
