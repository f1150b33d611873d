import { readFileSync, writeFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { assignAreas } from "@/lib/areas/assign-areas";
import { writeTable } from "@/lib/formats/write-table";
import { nearestStations } from "@/lib/shaking/nearest-stations";
import { shakingAt } from "@/lib/shaking/shaking";
import { DEFAULT_VS30 } from "@/lib/shaking/site-vs30";
import { stationFeatures } from "@/lib/shaking/station-features";
import { simulateEvent } from "@/lib/simulation/simulate-event";
import { type Bench, peerProgram, peerScript, type Suite, secondsOf, timeProcess } from "./benchmark";

// The peer's last line runs its command, so it is left off.
const TIME_FEATURES = `
import sys, time
script, stations, rupture, sites = sys.argv[1:]
exec(open(script).read().rstrip().rsplit("\\n", 1)[0])
network, buildings = read_stations(stations, rupture), pd.read_csv(sites)
started = time.perf_counter()
features(buildings, *network)
print(time.perf_counter() - started)
`;

/** The generator's networks of several seeds, laid over each other until there are enough stations. */
function simulatedShock(stationCount: number) {
  const shockOf = (seed: number) => simulateEvent({ seed, buildingCount: 1000 }).shocks[0];
  const { rupture, stations } = shockOf(1);
  for (let seed = 2; stations.length < stationCount; seed++) stations.push(...shockOf(seed).stations);
  return { rupture, stations: stations.slice(0, stationCount) };
}

async function writeForPeers({ scratch }: Bench, { stations, rupture }, sites) {
  const paths = ["stations.csv", "rupture.json", "sites.csv"].map((name) => scratch(name));
  const columns = Object.entries({ lon: "lon", lat: "lat", vs30: "vs30", pga_gal: "pgaGal" });
  await writeTable(
    paths[0],
    columns.map(([name, key]) => ({ name, values: stations.map((station) => station[key]) })),
  );
  const { lon, lat, depthKm, magnitude, rakeDeg } = rupture.origin;
  const metadata = { lon, lat, depth: depthKm, mag: magnitude, rake: rakeDeg ?? 0 };
  writeFileSync(paths[1], JSON.stringify({ metadata, features: [{ geometry: { coordinates: [rupture.rings] } }] }));
  await writeTable(paths[2], [
    { name: "lon", values: sites.lon },
    { name: "lat", values: sites.lat },
    { name: "vs30", values: sites.lon.map(() => DEFAULT_VS30) },
  ]);
  return paths;
}

async function timeFeatures(bench: Bench, sites) {
  const shock = simulatedShock(112);
  const [python, script] = [peerProgram("ml", "python"), peerScript("paper_method.py")];
  const words = ["-c", TIME_FEATURES, script, ...(await writeForPeers(bench, shock, sites))];
  const peer =
    python && script ? { name: "scikit-learn ball tree", seconds: +timeProcess(python, words).stdout } : undefined;
  const rows = sites.lon.length;
  const nearestSeconds = await secondsOf(() => nearestStations(sites, shock.stations));
  bench.report({
    job: "Six nearest of 112 stations",
    rows,
    seconds: nearestSeconds,
    peer,
    remark: "the peer also gathers the features",
  });
  bench.report({ job: "The 66 features", rows, seconds: await secondsOf(() => stationFeatures(sites, shock)), peer });
  const { stations } = simulatedShock(3000);
  bench.report({
    job: "Six nearest of 3,000 stations",
    rows,
    seconds: await secondsOf(() => nearestStations(sites, stations)),
  });
}

async function timeConditioning(bench: Bench, sites) {
  const shock = simulatedShock(259);
  const rows = sites.lon.length;
  const job = "Condition on 259 exact stations";
  let shaking: ReturnType<typeof shakingAt>;
  const seconds = await secondsOf(() => {
    shaking = shakingAt(sites, [shock], { model: "akkar-2014", exactStations: true });
  });
  const [python, script] = [peerProgram("oq", "python"), peerScript("openquake_shaking.py")];
  if (python && script) {
    const out = bench.scratch("openquake.csv");
    const { stderr } = timeProcess(python, [script, ...(await writeForPeers(bench, shock, sites)), out, "1000"]);
    const peer = { name: "OpenQuake, 1,000 sites a call", seconds: Number(stderr.match(/sites: ([\d.]+) s/)[1]) };
    const theirs: Record<string, string>[] = parse(readFileSync(out), { columns: true });
    const gap = (column: string, ours: Float32Array) =>
      theirs.reduce((largest, row, at) => Math.max(largest, Math.abs(+row[column] - ours[at])), 0).toFixed(3);
    const remark = `largest difference ${gap("ln_pga_g", shaking.lnPgaG)} in ln PGA, ${gap("ln_sigma", shaking.lnSigma)} in sigma`;
    bench.report({ job, rows, seconds, peer, remark });
  } else {
    bench.report({ job, rows, seconds });
  }
  const epicentre = { ...shock, rupture: { ...shock.rupture, rings: [] } };
  for (const [job, work] of Object.entries({
    "Check and condition on 259 stations": () => shakingAt(sites, [shock]),
    "The same without sigma": () => shakingAt(sites, [shock], { sigma: false }),
    "The same from an epicentre, with sigma": () => shakingAt(sites, [epicentre]),
  })) {
    bench.report({ job, rows, seconds: await secondsOf(work) });
  }
}

async function timeAreas({ report }: Bench, sites) {
  const rows = sites.lon.length;
  const unnamed = { ...sites, traits: {} };
  const [hexagons] = await assignAreas(unnamed);
  report({ job: "Areas from hexagons", rows, seconds: await secondsOf(() => assignAreas(unnamed)) });
  const remark = `${hexagons.areas.length} polygons`;
  report({
    job: "Areas from boundaries",
    rows,
    seconds: await secondsOf(() => assignAreas(unnamed, [hexagons.areas])),
    remark,
  });
}

export const run: Suite = async (bench) => {
  for (const buildingCount of bench.sizes) {
    const { buildings } = simulateEvent({ seed: 1, buildingCount });
    await timeFeatures(bench, buildings);
    await timeConditioning(bench, buildings);
    await timeAreas(bench, buildings);
  }
};
