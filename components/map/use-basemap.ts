import type { StyleSpecification } from "maplibre-gl";
import { useState } from "react";
import { builtInBasemap } from "./built-in-basemap";

export function useBasemap(): StyleSpecification {
  return useState(builtInBasemap)[0];
}
