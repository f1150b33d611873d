import { PbfWriter } from "pbf";

export const EXTENT = 4096;

/** Field numbers and commands of the Mapbox Vector Tile specification, version 2. */
const TILE = { layers: 3 };
const LAYER = { name: 1, features: 2, keys: 3, values: 4, extent: 5, version: 15 };
const FEATURE = { id: 1, tags: 2, type: 3, geometry: 4 };
const VALUE = { double: 3, unsigned: 5 };
const [POINT, POLYGON] = [1, 3];
const [MOVE_ONCE, LINE_THRICE, CLOSE] = [9, 26, 15];

/** Writes features as they come. A feature with no tag is left out. */
export interface LayerWriter {
  /** For the next feature. `key` is an index into the layer's keys. */
  tag(key: number, value: number): void;
  point(x: number, y: number, id?: number): void;
  square(left: number, top: number, size: number): void;
}

/** Shared by all tiles, since each is written in one go. Most fit, and need no growing. */
const scratch = new Uint8Array(2 ** 18);

function numberIn(table: Map<number, number>, entry: number): number {
  const known = table.get(entry);
  return known ?? table.set(entry, table.size).size - 1;
}

/** A tile of one layer. It makes no object of properties for each feature, which is where general encoders spend their time. */
export function writeTile(name: string, keys: readonly string[], fill: (layer: LayerWriter) => void): Uint8Array {
  const pbf = new PbfWriter(scratch);
  const usedKeys = new Map<number, number>();
  const values = new Map<number, number>();
  let tags: number[] = [];

  const writeFeature = ({ type, geometry, id }: { type: number; geometry: number[]; id?: number }): void => {
    if (id !== undefined) pbf.writeVarintField(FEATURE.id, id);
    pbf.writePackedVarint(FEATURE.tags, tags);
    pbf.writeVarintField(FEATURE.type, type);
    pbf.writePackedVarint(FEATURE.geometry, geometry);
  };
  const add = (type: number, geometry: number[], id?: number): void => {
    if (tags.length > 0) pbf.writeMessage(LAYER.features, writeFeature, { type, geometry, id });
    tags = [];
  };
  // Zigzag coding doubles a step forwards, and makes one backwards odd.
  const layer: LayerWriter = {
    tag: (key, value) => void tags.push(numberIn(usedKeys, key), numberIn(values, value)),
    point: (x, y, id) => add(POINT, [MOVE_ONCE, 2 * x, 2 * y], id),
    square: (left, top, size) =>
      add(POLYGON, [MOVE_ONCE, 2 * left, 2 * top, LINE_THRICE, 2 * size, 0, 0, 2 * size, 2 * size - 1, 0, CLOSE]),
  };
  const writeValue = (value: number): void =>
    Number.isInteger(value) ? pbf.writeVarintField(VALUE.unsigned, value) : pbf.writeDoubleField(VALUE.double, value);
  const writeLayer = (): void => {
    pbf.writeVarintField(LAYER.version, 2);
    pbf.writeStringField(LAYER.name, name);
    pbf.writeVarintField(LAYER.extent, EXTENT);
    fill(layer);
    for (const key of usedKeys.keys()) pbf.writeStringField(LAYER.keys, keys[key]);
    for (const value of values.keys()) pbf.writeMessage(LAYER.values, writeValue, value);
  };
  pbf.writeMessage(TILE.layers, writeLayer, null);
  return pbf.finish().slice();
}
