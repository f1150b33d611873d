import type { Database } from "../database/database";

const BEFORE_FIRST_START = "http://127.0.0.1:3000";
const where = { name: "origin" };

/** A command that prints a link has no other way to know where the server answers. */
export async function rememberOrigin({ prisma }: Database, value: string): Promise<void> {
  await prisma.setting.upsert({ where, create: { ...where, value }, update: { value } });
}

export async function rememberedOrigin({ prisma }: Database): Promise<string> {
  return (await prisma.setting.findUnique({ where }))?.value ?? BEFORE_FIRST_START;
}
