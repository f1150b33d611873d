import { z } from "zod";
import { EXPORT_LANGUAGES, MAP_FORMATS, WALK_FORMATS } from "@/lib/exports/choices";

const language = z.enum(EXPORT_LANGUAGES).default("en").describe("Of the folders and notes in a KMZ");

export const mapExportQuery = z.object({ format: z.enum(MAP_FORMATS).default("csv"), language });
export const walkExportQuery = z.object({ format: z.enum(WALK_FORMATS).default("csv"), language });

export type ExportQuery = z.infer<typeof walkExportQuery>;
