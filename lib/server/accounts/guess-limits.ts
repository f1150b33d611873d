import { isIPv6 } from "node:net";
import type { Database } from "../database/database";
import { Refusal } from "../http/refusal";

const WINDOW_MINUTES = 5;
const GUESSES = { bySomeone: 5, fromAddress: 30, atAccount: 25 };

export type Limit = [key: string, guesses: number];

/** One subscriber holds a whole /64 of IPv6. */
function networkOf(address: string): string {
  if (!isIPv6(address)) return address;
  const [head, tail = []] = address.split("::").map((half) => half.split(":").filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill("0"), ...tail];
  return groups.slice(0, 4).join(":");
}

/** A refused guess is counted by none of them, so one address cannot close an account. */
export function strangerLimits(email: string, address: string): Limit[] {
  const network = networkOf(address);
  return [
    [`address ${network}`, GUESSES.fromAddress],
    [`pair ${network} ${email}`, GUESSES.bySomeone],
    [`account ${email}`, GUESSES.atAccount],
  ];
}

/** For someone who has proved who they are before. No stranger can use this allowance up. */
export function ownLimits(identity: string): Limit[] {
  return [[`own ${identity}`, GUESSES.bySomeone]];
}

/** Counts a guess before it is checked, so that many sent at once gain nothing, and gives it back if it was right. */
export async function withinLimits<Result>(
  { pool }: Database,
  limits: Limit[],
  guess: () => Promise<Result>,
): Promise<Result> {
  const counted: string[] = [];
  const giveBack = async (): Promise<void> => {
    // One row at a time, or two servers could deadlock.
    for (const key of counted)
      await pool.query(`UPDATE "PasswordGuesses" SET count = count - 1 WHERE key = $1 AND count > 0`, [key]);
  };
  await pool.query(
    `DELETE FROM "PasswordGuesses" WHERE key IN (SELECT key FROM "PasswordGuesses" WHERE "resetAt" <= now() FOR UPDATE SKIP LOCKED)`,
  );
  for (const [key, guesses] of limits) {
    const { rowCount } = await pool.query(
      `INSERT INTO "PasswordGuesses" AS past VALUES ($1, 1, now() + make_interval(mins => $2))
       ON CONFLICT (key) DO UPDATE SET count = past.count + 1 WHERE past.count < $3`,
      [key, WINDOW_MINUTES, guesses],
    );
    if (!rowCount) {
      await giveBack();
      throw new Refusal(429, `Too many wrong passwords. Try again in ${WINDOW_MINUTES} minutes.`);
    }
    counted.push(key);
  }
  const result = await guess();
  await giveBack();
  return result;
}
