import { z } from "zod";
import { PASSWORD_LENGTH } from "./password-length";
import { ROLES } from "./roles";

export const emailAddress = z
  .string()
  .trim()
  .toLowerCase()
  .max(254)
  .regex(z.regexes.email, "This is no e-mail address");
export const typedPassword = z.string().min(1).max(PASSWORD_LENGTH.max);
export const newPassword = z.string().min(PASSWORD_LENGTH.min).max(PASSWORD_LENGTH.max);
export const linkToken = z.string().max(200).describe("What follows the # in the link");
export const roleName = z.enum(ROLES);
export const userPath = z.object({ userId: z.uuid() });
