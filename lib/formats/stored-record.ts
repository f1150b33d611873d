import { Encoder } from "cbor-x";

/** Raise this, and migrate in `unpackRecord`, when the shape of anything stored changes. */
const FORMAT_VERSION = 1;

// Plain CBOR with RFC 8746 typed arrays, so that any later program can open it.
const codec = new Encoder({ useRecords: false, mapsAsObjects: true, variableMapSize: true });

export function packRecord(record: unknown): Uint8Array {
  return codec.encode([FORMAT_VERSION, record]);
}

export function unpackRecord<Stored>(bytes: Uint8Array): Stored {
  const [version, record] = codec.decode(bytes);
  if (version !== FORMAT_VERSION) {
    throw new Error(`This data has format version ${version}, and this release reads version ${FORMAT_VERSION}.`);
  }
  return record;
}
