import type { Accelerogram } from "@/lib/shaking/shock";

export type Component = Accelerogram["component"];

// SEED's 1 and 2 are horizontals at any bearing. Only their geometric mean is used, so which is which does not matter.
const BY_LETTER: Record<string, Component> = { N: "ns", 1: "ns", E: "ew", 2: "ew", Z: "ud", U: "ud", 3: "ud" };

/** From a channel name such as "HNE" or "--.HN1". */
export function componentOf(channel: string): Component | undefined {
  return BY_LETTER[channel.slice(-1).toUpperCase()];
}
