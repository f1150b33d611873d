import { z } from "zod";
import { LAST_TILE_ZOOM } from "@/lib/tiles/marks";

export const wholeNumber = z.coerce.number().int().min(0);

/** Of a file, an event or anything else that a user names. */
export const userGivenName = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^\P{Cc}*$/u, "Control characters are not allowed");

export const eventPath = z.object({ eventId: z.uuid() });
export const uploadPath = eventPath.extend({ uploadId: z.uuid() });
export const mapPath = eventPath.extend({ mapId: z.uuid() });
export const jobPath = z.object({ jobId: z.uuid() });
export const tileAddress = { z: wholeNumber.max(LAST_TILE_ZOOM), x: wholeNumber, y: wholeNumber };
