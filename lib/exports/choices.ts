// Shared with the pages, so it imports nothing.

export const MAP_FORMATS = ["csv", "xlsx", "geojson", "kmz"] as const;
export const WALK_FORMATS = [...MAP_FORMATS, "gpx"] as const;
export type ExportFormat = (typeof WALK_FORMATS)[number];

export const EXPORT_LANGUAGES = ["en", "tr"] as const;
export type ExportLanguage = (typeof EXPORT_LANGUAGES)[number];

/** Excel's limit, less the header. */
export const SHEET_ROWS = 2 ** 20 - 1;
