import { crc32, deflateSync } from "node:zlib";
import type { Mark } from "@/lib/tiles/marks";

const SIDE_PX = 32;
const RIM_PX = 2;

/** The map's own shapes, each as the distance in pixels from its edge, negative inside. The centre is (0, 0). */
const SHAPES: Record<Mark, (x: number, y: number) => number> = {
  field: (x, y) => Math.hypot(x, y) - 15,
  imagery: (x, y) => Math.max(y - 13, 0.87 * Math.abs(x) - 0.5 * y - 7.5),
  block: (x, y) => (Math.abs(x) + Math.abs(y) - 15.5) / Math.SQRT2,
  estimate: (x, y) => Math.abs(Math.hypot(x, y) - 10.5) - 4.5,
};

function pngChunk(type: string, data: Uint8Array): Buffer {
  const chunk = Buffer.alloc(data.length + 12);
  chunk.writeUInt32BE(data.length);
  chunk.write(type, 4);
  chunk.set(data, 8);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}

const coverage = (distancePx: number): number => Math.min(1, Math.max(0, 0.5 - distancePx));

/** A PNG with a white rim, which keeps the darkest grades visible on satellite imagery. `colour` is #rrggbb. */
export function markIcon(mark: Mark, colour: string): Uint8Array {
  const rgb = [...Buffer.from(colour.slice(1), "hex")];
  const scanlines: number[] = [];
  for (let y = 0.5; y < SIDE_PX; y++) {
    // Each line starts with its filter, 0 being none.
    scanlines.push(0);
    for (let x = 0.5; x < SIDE_PX; x++) {
      const distancePx = SHAPES[mark](x - SIDE_PX / 2, y - SIDE_PX / 2);
      const inner = coverage(distancePx + RIM_PX);
      scanlines.push(...rgb.map((level) => 255 + (level - 255) * inner), 255 * coverage(distancePx));
    }
  }
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    // Width, height, 8 bits a channel, RGBA.
    pngChunk("IHDR", Uint8Array.of(0, 0, 0, SIDE_PX, 0, 0, 0, SIDE_PX, 8, 6, 0, 0, 0)),
    pngChunk("IDAT", deflateSync(Uint8Array.from(scanlines, Math.round))),
    pngChunk("IEND", new Uint8Array()),
  ]);
}
