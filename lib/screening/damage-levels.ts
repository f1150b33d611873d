// The publication's table 3. Pages import this file.

/** The first four grades. "severe" takes in all that is worse. */
export const DAMAGE_LEVELS = ["none", "slight", "moderate", "severe"] as const;

/** The highest risk level of each. */
const LEVEL_TOPS = [0.2, 0.4, 0.5, 1];

export function damageLevelOf(riskLevel: number): number {
  return LEVEL_TOPS.findIndex((top) => Math.min(riskLevel, 1) <= top);
}

/** Where only the damage is known, a building's risk level is taken as the middle of that level's range. */
export function riskLevelOf(damageLevel: number): number {
  return ((LEVEL_TOPS[damageLevel - 1] ?? 0) + LEVEL_TOPS[damageLevel]) / 2;
}
