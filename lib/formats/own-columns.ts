/** Columns that Aftermap writes beside `damage`, so that its files lose nothing when they are read again. */
export const OWN_COLUMNS = {
  grade: "damage",
  label: "damage_label",
  low: "damage_low",
  high: "damage_high",
  source: "source",
  surveyedAt: "surveyed_at",
  blockRadius: "block_radius_m",
} as const;
