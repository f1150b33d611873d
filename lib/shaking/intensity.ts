import { GAL_PER_G } from "./ground-motion";

/** Modified Mercalli intensity by Worden and others (2012), with ShakeMap's line below II and its limits of I and X. */
export function mmiOf(lnPgaG: number): number {
  const logGal = (lnPgaG + Math.log(GAL_PER_G)) / Math.LN10;
  if (logGal < 0.14) return Math.max(1, 1.71 + 2.08 * logGal);
  return logGal <= 1.57 ? 1.78 + 1.55 * logGal : Math.min(10, -1.6 + 3.7 * logGal);
}
