import { useState } from "react";

export interface Action<Words extends unknown[]> {
  run(...words: Words): Promise<void>;
  isBusy: boolean;
  error: string | null;
}

/** Something that a button does: it is busy for a while, and may fail with a message. */
export function useAction<Words extends unknown[]>(act: (...words: Words) => Promise<unknown>): Action<Words> {
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<string | null>(null);
  async function run(...words: Words): Promise<void> {
    setBusy(true);
    setError(null);
    await act(...words).catch((failure: Error) => setError(failure.message));
    setBusy(false);
  }
  return { run, isBusy, error };
}
