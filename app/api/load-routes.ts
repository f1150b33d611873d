import type { RouteFile } from "@/lib/server/http/openapi";

/** The bundler finds the files, so there is no list to keep. */
export function loadRoutes(): Promise<RouteFile[]> {
  return Promise.all(
    Object.entries(import.meta.glob<RouteFile["handlers"]>("./**/route.ts")).map(async ([file, load]) => ({
      folder: `/api${file.slice(".".length, -"/route.ts".length)}`,
      handlers: await load(),
    })),
  );
}
