import {
  CHANCE_DECIMALS,
  type Circumstances,
  DEGREE_DECIMALS,
  type Export,
  noted,
  sameInEveryRow,
  titleAndNotes,
  warningColumns,
} from "./export";
import { markIcon } from "./icons";

/** One building of a team's walk. */
export interface ListedStop {
  id: string;
  lon: number;
  lat: number;
  team: number;
  order: number;
  severeChance: number | null;
  collapseChance: number | null;
}

/** None is in the grades' palette, since a stop has no grade yet. */
const TEAM_COLOURS = ["#0b5cad", "#00875a", "#00a3bf", "#6554c0", "#5c7a00", "#37434d"];

export function inspectionExport(listed: ListedStop[], circumstances: Circumstances): Export {
  const { words } = circumstances;
  const stops = listed.toSorted((a, b) => a.team - b.team || a.order - b.order);
  const teams = [...new Set(stops.map(({ team }) => team))];
  return {
    columns: [
      { name: "id", values: stops.map(({ id }) => id) },
      { name: "lon", values: stops.map(({ lon }) => lon), decimals: DEGREE_DECIMALS },
      { name: "lat", values: stops.map(({ lat }) => lat), decimals: DEGREE_DECIMALS },
      { name: "team", values: stops.map(({ team }) => team) },
      { name: "order", values: stops.map(({ order }) => order) },
      { name: "source", values: sameInEveryRow("estimate", stops.length) },
      ...warningColumns(stops.length, circumstances),
      {
        name: "p_severe_or_worse",
        values: stops.map((stop) => stop.severeChance ?? Number.NaN),
        decimals: CHANCE_DECIMALS,
      },
      {
        name: "p_collapsed",
        values: stops.map((stop) => stop.collapseChance ?? Number.NaN),
        decimals: CHANCE_DECIMALS,
      },
    ],
    drawing: {
      ...titleAndNotes("inspections", circumstances),
      labels: stops.map(({ team, order, id }) => `${team}.${order} ${id}`),
      folders: teams.map((team, index) => ({
        name: `${words.team} ${team}`,
        note: noted(words.meanings.estimate, circumstances),
        rows: stops.flatMap((stop, row) => (stop.team === team ? row : [])),
        icon: markIcon("estimate", TEAM_COLOURS[index % TEAM_COLOURS.length]),
      })),
    },
  };
}
