import { create } from "zustand";
import { GRADES } from "@/lib/damage/grades";
import { MARKS, type Mark } from "@/lib/tiles/marks";
import { type Camera, type Destination, LAYERS, type Layer, type LonLat } from "../map/scene";

/** The part of the view that the address bar holds. */
export interface Address {
  tab: string;
  layer: Layer;
  grades: number[];
  marks: Mark[];
  areaLevel: number;
  /** The area whose parts are listed. */
  parentId: string | null;
  areaId: string | null;
  placeKey: string | null;
  /** An earlier map, or null to follow the latest. */
  mapId: string | null;
  shape: LonLat[];
  camera: Camera | null;
}

interface View extends Address {
  destination: Destination | null;
  isDrawing: boolean;
  /** The upload that the map previews. */
  sketchUrl: string | null;
}

const ALL_GRADES = GRADES.map((_, grade) => grade);

const numbers = (text: string | null): number[] => (text ? text.split(",").map(Number) : []);
const isPosition = ([lon, lat]: number[]): boolean => Math.abs(lon) <= 360 && Math.abs(lat) <= 90;

export function parseAddress(search: string): Address {
  const query = new URLSearchParams(search);
  const hidden = query.get("hide")?.split(",") ?? [];
  const [lon, lat, zoom] = numbers(query.get("at"));
  return {
    tab: query.get("tab") ?? "overview",
    layer: LAYERS.find((layer) => layer === query.get("layer")) ?? "count",
    grades: ALL_GRADES.filter((grade) => !hidden.includes(GRADES[grade])),
    marks: MARKS.filter((mark) => !hidden.includes(mark)),
    areaLevel: Math.max(0, Math.trunc(Number(query.get("level"))) || 0),
    parentId: query.get("in"),
    areaId: query.get("area"),
    placeKey: query.get("building"),
    mapId: query.get("map"),
    shape: (query.get("shape")?.split(";").map(numbers) ?? []).filter(isPosition) as LonLat[],
    camera: isPosition([lon, lat]) && zoom >= 0 ? { centre: [lon, lat], zoom } : null,
  };
}

export const spellShape = (shape: LonLat[]): string =>
  shape.map((corner) => corner.map((degrees) => degrees.toFixed(5)).join(",")).join(";");

export function spellAddress(view: Address): string {
  const { camera } = view;
  const parts = {
    tab: view.tab !== "overview" && view.tab,
    layer: view.layer !== "count" && view.layer,
    hide: [
      ...GRADES.filter((_, grade) => !view.grades.includes(grade)),
      ...MARKS.filter((mark) => !view.marks.includes(mark)),
    ].join(","),
    level: view.areaLevel,
    in: view.parentId,
    area: view.areaId,
    building: view.placeKey,
    map: view.mapId,
    shape: spellShape(view.shape),
    at: camera && `${spellShape([camera.centre])},${camera.zoom.toFixed(2)}`,
  };
  const given = Object.entries(parts).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return new URLSearchParams(given).toString().replaceAll("%2C", ",");
}

const viewAt = (address: Address): View => ({
  ...address,
  destination: address.camera,
  isDrawing: false,
  sketchUrl: null,
});

export const useView = create<View>(() => viewAt(parseAddress("")));

export const setView: (change: Partial<View>) => void = useView.setState;

/** Starts from the address bar and keeps it up to date, until the returned function is called. */
export function followAddressBar(): () => void {
  setView(viewAt(parseAddress(location.search)));
  return useView.subscribe((view) => {
    const query = spellAddress(view);
    if (query !== location.search.slice(1)) history.replaceState(null, "", query ? `?${query}` : location.pathname);
  });
}
