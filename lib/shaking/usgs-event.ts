import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "@/lib/formats/input-error";
import type { InputFile } from "@/lib/formats/reading";
import { downloadFromUsgs, USGS_SERVICE, type UsgsService } from "./usgs-download";

// The parts that matter of the USGS "GeoJSON detail" format.
const Product = z.object({
  status: z.string().default("UPDATE"),
  preferredWeight: z.number().default(0),
  updateTime: z.number().default(0),
  properties: z.record(z.string(), z.unknown()).catch({}),
  // A product with no files has an empty list here.
  contents: z.record(z.string(), z.object({ url: z.string().optional() })).catch({}),
});
const Detail = z.object({
  geometry: z.object({ coordinates: z.tuple([z.number(), z.number(), z.number()]) }),
  properties: z.object({
    mag: z.number().nullable(),
    place: z.string().nullish(),
    time: z.number().pipe(z.coerce.date()),
    products: z
      .object({ shakemap: z.array(Product).optional(), "moment-tensor": z.array(Product).optional() })
      .default({}),
  }),
});
type Product = z.infer<typeof Product>;
type Detail = z.infer<typeof Detail>;

/** Files for `readInput`. */
export interface UsgsEvent {
  /** "M 7.8, Pazarcik earthquake". */
  title: string;
  /** ShakeMap's rupture, or else one that holds the origin alone. */
  rupture: InputFile;
  stations: InputFile | null;
  notes: string[];
}

function preferred(products: Product[] = []): Product | undefined {
  return products
    .filter(({ status }) => status.toUpperCase() !== "DELETE")
    .sort((a, b) => b.preferredWeight - a.preferredWeight || b.updateTime - a.updateTime)[0];
}

function parsed<Shape>(bytes: Buffer, shape: z.ZodType<Shape>, what: string): Shape {
  try {
    return shape.parse(JSON.parse(bytes.toString()));
  } catch {
    throw new InputError(
      `What arrived as the USGS ${what} is not in its format. A proxy or sign-in page may be in the way.`,
    );
  }
}

/** A list of felt reports alone, common in the first hour, gives nothing to condition on. */
function hasInstruments(bytes: Buffer, what: string): boolean {
  const Entry = z.object({ properties: z.object({ station_type: z.string().optional() }) });
  const { features } = parsed(bytes, z.object({ features: z.array(Entry) }), what);
  return features.some(({ properties }) => properties.station_type !== "macroseismic");
}

/** ShakeMap's own form for a rupture that is only a point. */
function pointRupture(id: string, { geometry, properties }: Detail): string {
  const [lon, lat, depth] = geometry.coordinates;
  const rake = Number(preferred(properties.products["moment-tensor"])?.properties["nodal-plane-1-rake"]);
  const mechanism = Number.isFinite(rake) ? { rake } : {};
  return JSON.stringify({
    type: "FeatureCollection",
    metadata: { id, lon, lat, depth, mag: properties.mag, time: properties.time, ...mechanism },
    features: [{ type: "Feature", properties: {}, geometry: { type: "Point", coordinates: geometry.coordinates } }],
  });
}

/** Downloads an event's origin, rupture and station list into `folder`, which must exist. */
export async function downloadUsgsEvent(
  typedId: string,
  folder: string,
  settings: Partial<UsgsService> = {},
): Promise<UsgsEvent> {
  const service = { ...USGS_SERVICE, ...settings };
  const id = typedId.trim().toLowerCase();
  if (!/^[a-z0-9_]{4,64}$/.test(id)) {
    throw new InputError(`"${typedId}" is not a USGS event id, which looks like us6000jllz.`);
  }
  if (!/^https?:\/\//.test(service.baseUrl) || !URL.canParse(service.baseUrl)) {
    throw new InputError(`"${service.baseUrl}" is not the web address of a USGS service.`);
  }
  const query = `${service.baseUrl.replace(/\/$/, "")}/fdsnws/event/1/query?format=geojson&eventid=${id}`;
  const detail = parsed(await downloadFromUsgs(query, `event ${id}`, service), Detail, `event ${id}`);
  const { mag, place, products } = detail.properties;
  if (mag === null) throw new InputError(`The USGS has not yet given event ${id} a magnitude.`);

  const contents = preferred(products.shakemap)?.contents ?? {};
  async function product(name: string, what: string): Promise<Buffer | null> {
    const link = contents[`download/${name}`]?.url;
    return link ? downloadFromUsgs(link, what, service) : null;
  }
  async function save(name: string, bytes: Buffer | string): Promise<InputFile> {
    const file = { name: `${id}-${name}`, path: join(folder, `${id}-${name}`) };
    await writeFile(file.path, bytes);
    return file;
  }
  const rupture = await product("rupture.json", `rupture of ${id}`);
  const list = await product("stationlist.json", `station list of ${id}`);
  const stations = list && hasInstruments(list, `station list of ${id}`) ? await save("stationlist.json", list) : null;
  return {
    title: place ? `M ${mag}, ${place}` : `M ${mag}, ${id}`,
    rupture: await save("rupture.json", rupture ?? pointRupture(id, detail)),
    stations,
    notes: [
      ...(rupture ? [] : [`The USGS has no rupture for ${id} yet, only its epicentre and magnitude.`]),
      ...(stations ? [] : [`The USGS lists no instruments for ${id} yet.`]),
    ],
  };
}
