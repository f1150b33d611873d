import type { ReadOptions } from "./reading";

/** A fault that the user can mend. Its message is shown as it is, with no stack trace. */
export class InputError extends Error {
  override name = "InputError";

  /** `needs` names the choice that would settle it, so the page can ask and the command can name its flag. */
  constructor(
    message: string,
    readonly needs?: keyof ReadOptions,
  ) {
    super(message);
  }
}
