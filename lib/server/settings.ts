import { z } from "zod";
import { InputError } from "@/lib/formats/input-error";

const environment = z.object({
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, "Expected postgresql://user:password@host/database")
    .optional(),
  AFTERMAP_USGS_URL: z.url({ protocol: /^https?$/ }).optional(),
  /** The address of a MapLibre style, or the path of a PMTiles file. */
  AFTERMAP_BASEMAP: z.string().optional(),
  AFTERMAP_LOG_LEVEL: z.enum(["debug", "info", "warn", "error"]).default("info"),
  /** The JavaScript heap of one job. Its typed arrays come on top. */
  AFTERMAP_JOB_HEAP_MB: z.coerce.number().int().min(16).default(4096),
  /** How long a silent job is left alone before another process takes it over. */
  AFTERMAP_LEASE_SECONDS: z.coerce.number().min(2).max(3600).default(15),
});

function readEnvironment(): z.infer<typeof environment> {
  // Compose files and shells leave unset variables empty.
  const { data, error } = environment.safeParse(
    Object.fromEntries(Object.entries(process.env).filter(([, value]) => value)),
  );
  if (error) throw new InputError(error.issues.map(({ path, message }) => `${path.join()}: ${message}.`).join("\n"));
  return data;
}

/** Read when the server's code loads, so a bad value stops the start. */
export const SETTINGS = readEnvironment();
