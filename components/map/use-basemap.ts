import type { StyleSpecification } from "maplibre-gl";
import { useMemo } from "react";
import useSWRImmutable from "swr/immutable";
import type { Basemap } from "@/lib/server/basemap/basemap-service";
import { request } from "../api/request";
import { builtInBasemap } from "./built-in-basemap";
import { remoteBasemap } from "./remote-basemap";
import { streetBasemap } from "./street-basemap";

/** The host may reach a service that this browser cannot, and then the built-in map is better than a blank one. */
async function reachableBasemap(url: string): Promise<Basemap> {
  const basemap = await request<Basemap>("GET", url);
  return basemap?.kind === "style" && !(await fetch(basemap.url)).ok ? null : basemap;
}

/** The built-in basemap at once, and the street one instead if it is set up and answers. */
export function useBasemap(): StyleSpecification {
  const { data: basemap } = useSWRImmutable("/api/basemap", reachableBasemap, { errorRetryCount: 3 });
  return useMemo(() => {
    const builtIn = builtInBasemap();
    if (!basemap) return builtIn;
    return basemap.kind === "tiles" ? streetBasemap(builtIn, basemap) : remoteBasemap(builtIn, basemap);
  }, [basemap]);
}
