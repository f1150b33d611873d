type NumberArray = Uint8Array | Uint16Array | Uint32Array | Int32Array | Float32Array | Float64Array;

interface ArrayKind<Values> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: SharedArrayBuffer): Values;
}

/** Zeros that every thread sees. Any other array in a job's input is copied to each thread. */
export function sharedArray<Values extends NumberArray>(kind: ArrayKind<Values>, length: number): Values {
  return new kind(new SharedArrayBuffer(length * kind.BYTES_PER_ELEMENT));
}

/** The same numbers in shared memory; copies only if they are not there already. */
export function shared<Values extends NumberArray>(values: Values): Values {
  if (values.buffer instanceof SharedArrayBuffer) return values;
  const copy = sharedArray(values.constructor as unknown as ArrayKind<Values>, values.length);
  copy.set(values);
  return copy;
}
