import { InputError } from "@/lib/formats/input-error";
import { auditLog } from "../accounts/audit-log";
import { oneTimeLinks } from "../accounts/one-time-links";
import type { Database } from "../database/database";
import { rememberedOrigin } from "./remembered-origin";

export async function* resetPassword(database: Database, input: { email: string }): AsyncGenerator<string> {
  const email = input.email.trim().toLowerCase();
  const users = await database.prisma.user.findMany({ where: { OR: [{ email }, { role: "admin" }] } });
  if (users.length === 0) throw new InputError("There is no account yet. `aftermap serve` prints a link to make one.");
  if (!users.some((user) => user.email === email))
    throw new InputError(
      `No account has the address ${email}. The admins: ${users.map((user) => user.email).join(", ")}.`,
    );

  const { url } = await oneTimeLinks(database).reset({ email }, { origin: await rememberedOrigin(database) });
  await auditLog(database).record({
    actor: null,
    address: null,
    action: "Make a link that resets a password",
    request: "aftermap reset-password",
    status: 200,
    details: { email },
  });
  yield url;
}
