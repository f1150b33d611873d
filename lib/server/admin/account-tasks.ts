import { InputError } from "@/lib/formats/input-error";
import { auditLog } from "../accounts/audit-log";
import { emailAddress } from "../accounts/fields";
import { oneTimeLinks } from "../accounts/one-time-links";
import { changeUsers, createUser } from "../accounts/users";
import type { Database } from "../database/database";
import { rememberedOrigin } from "./remembered-origin";

interface AccountInput {
  email: string;
  /** What the link starts with. By default, where the server last answered. */
  origin?: string;
}

function parseEmail(typed: string): string {
  const { data } = emailAddress.safeParse(typed);
  if (!data) throw new InputError(`${typed} is no e-mail address.`);
  return data;
}

async function passwordLink(
  database: Database,
  { email, origin }: AccountInput,
  deed: { action: string; request: string },
): Promise<string> {
  const { url } = await oneTimeLinks(database).reset(
    { email },
    { origin: origin ?? (await rememberedOrigin(database)) },
  );
  await auditLog(database).record({ ...deed, actor: null, address: null, status: 200, details: { email } });
  return url;
}

export async function* resetPassword(database: Database, input: AccountInput): AsyncGenerator<string> {
  const email = parseEmail(input.email);
  const users = await database.prisma.user.findMany({ where: { OR: [{ email }, { role: "admin" }] } });
  if (users.length === 0) throw new InputError("There is no account yet. `aftermap add-admin` makes one.");
  const known = users.map((user) => user.email);
  if (!known.includes(email))
    throw new InputError(`No account has the address ${email}. The admins: ${known.join(", ")}.`);
  const deed = { action: "Make a link that resets a password", request: "aftermap reset-password" };
  yield await passwordLink(database, { ...input, email }, deed);
}

/** The account has no password until its link is used. */
export async function* addAdmin(database: Database, input: AccountInput & { name?: string }): AsyncGenerator<string> {
  const email = parseEmail(input.email);
  await changeUsers(database, async (transaction) => {
    if (await transaction.user.count({ where: { email } }))
      throw new InputError(`${email} has an account already. \`aftermap reset-password\` prints a new link for it.`);
    await createUser(transaction, { email, name: input.name?.trim() || email.split("@")[0], role: "admin" }, null);
  });
  yield await passwordLink(database, { ...input, email }, { action: "Add an admin", request: "aftermap add-admin" });
}
