import { InputError } from "@/lib/formats/input-error";
import type { Rupture, Shock } from "./shock";

const LIMITS = { stations: 20_000, faultCorners: 5000, magnitude: [3, 9.7], depthKm: [-10, 750] };

export function isOnEarth(lon: number, lat: number): boolean {
  return Math.abs(lon) <= 360 && Math.abs(lat) <= 90;
}

function requireWithin(name: string, value: number, [least, most]: number[]): void {
  if (!(value >= least && value <= most)) {
    throw new InputError(`The ${name} is ${value}, and must be between ${least} and ${most}.`);
  }
}

function requireOnEarth(name: string, lon: number, lat: number): void {
  if (!isOnEarth(lon, lat))
    throw new InputError(`${name} is at longitude ${lon}, latitude ${lat}, which is not on Earth.`);
}

function validateRupture({ origin, rings }: Rupture): void {
  requireOnEarth("The epicentre", origin.lon, origin.lat);
  requireWithin("magnitude", origin.magnitude, LIMITS.magnitude);
  requireWithin("depth in km", origin.depthKm, LIMITS.depthKm);
  const corners = rings.flat();
  requireWithin("number of the rupture's corners", corners.length, [0, LIMITS.faultCorners]);
  if (rings.some((ring) => ring.length < 4)) {
    throw new InputError("A ring of the rupture has fewer than three corners.");
  }
  for (const [lon, lat, depthKm] of corners) {
    requireOnEarth("A corner of the rupture", lon, lat);
    requireWithin("depth in km of a corner of the rupture", depthKm, LIMITS.depthKm);
  }
}

export function validateShock({ stations, rupture }: Shock): void {
  requireWithin("number of stations", stations.length, [0, LIMITS.stations]);
  for (const { code, lon, lat } of stations) requireOnEarth(`Station ${code}`, lon, lat);
  if (rupture) validateRupture(rupture);
}
