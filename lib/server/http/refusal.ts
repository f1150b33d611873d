/** A request that cannot be served, for a reason that the caller may be told. */
export class Refusal extends Error {
  override name = "Refusal";

  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function found<Value>(value: Value | null | undefined, what: string): Value {
  if (value == null) throw new Refusal(404, `There is no such ${what}.`);
  return value;
}
