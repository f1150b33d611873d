import { z } from "zod";
import { userGivenName } from "../http/paths";

export const linkChoices = z.strictObject({
  label: userGivenName.describe("Who it is for. Readers do not see it"),
  expiresAt: z.iso
    .datetime({ offset: true })
    .refine((time) => Date.parse(time) > Date.now(), "That time has passed")
    .optional(),
  mapId: z.uuid().optional().describe("Pins the link to this map. Without it, the link follows the latest"),
  showsBuildings: z.boolean().default(false).describe("Also show single observed buildings"),
});

export type LinkChoices = z.infer<typeof linkChoices>;

export const tokenPath = z.object({ token: z.string().regex(/^[\w-]{1,64}$/) });
export const publicMapPath = tokenPath.extend({ mapId: z.uuid() });
