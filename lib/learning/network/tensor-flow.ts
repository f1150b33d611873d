export type TensorFlow = typeof import("@tensorflow/tfjs-core");

let loading: Promise<TensorFlow> | undefined;

/** Loaded on first use, because it takes longer to start than most learners take to finish. */
export function tensorFlow(): Promise<TensorFlow> {
  loading ??= load();
  return loading;
}

async function load(): Promise<TensorFlow> {
  const tf = await import("@tensorflow/tfjs-core");
  // Production mode also silences the advice, printed on the console, to install a native binding.
  tf.enableProdMode();
  await import("@tensorflow/tfjs-backend-wasm");
  if (!(await tf.setBackend("wasm"))) throw new Error("TensorFlow.js could not start its WebAssembly backend.");
  return tf;
}
