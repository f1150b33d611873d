import { InputError } from "@/lib/formats/input-error";

const MOST_REDIRECTS = 3;

export interface UsgsService {
  baseUrl: string;
  /** For each file, from the request to its last byte. */
  timeoutMs: number;
  mostBytes: number;
}

/** The station list of the 2023 Pazarcık earthquake is 1.2 MB. */
export const USGS_SERVICE: UsgsService = {
  baseUrl: "https://earthquake.usgs.gov",
  timeoutMs: 60_000,
  mostBytes: 100_000_000,
};

/** Links and redirects come from the network, and must not steer this machine to any other. */
function onService(link: string, from: string, service: UsgsService): URL {
  const url = URL.canParse(link, from) ? new URL(link, from) : null;
  if (url?.origin !== new URL(service.baseUrl).origin) {
    throw new InputError(
      `The USGS service links to ${url?.origin ?? link}, which is not its own address and is not followed.`,
    );
  }
  return url;
}

async function follow(link: string, service: UsgsService): Promise<Response> {
  const signal = AbortSignal.timeout(service.timeoutMs);
  let url = onService(link, service.baseUrl, service);
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const response = await fetch(url, { redirect: "manual", signal });
    const location = response.status >= 300 && response.status < 400 && response.headers.get("location");
    if (!location) return response;
    await response.body?.cancel();
    url = onService(location, url.href, service);
  }
  throw new InputError("The USGS service redirects without end.");
}

/** Counts what arrives, since a stated length may be absent or be that of compressed bytes. */
async function boundedBytes(body: ReadableStream<Uint8Array>, what: string, mostBytes: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let byteCount = 0;
  for await (const chunk of body) {
    byteCount += chunk.length;
    if (byteCount > mostBytes)
      throw new InputError(`The USGS ${what} is larger than the limit of ${mostBytes / 1e6} MB.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** `what` names the file in messages, as in "station list of us6000jllz". */
export async function downloadFromUsgs(link: string, what: string, service: UsgsService): Promise<Buffer> {
  try {
    const { status, body } = await follow(link, service);
    if (status === 200 && body) return await boundedBytes(body, what, service.mostBytes);
    await body?.cancel();
    if (status === 404 || status === 204) throw new InputError(`The USGS has no ${what}. Check the id.`);
    if (status === 409) throw new InputError(`The USGS has deleted the ${what}.`);
    throw new InputError(`The USGS service answered ${status} when asked for the ${what}. Try again later.`);
  } catch (error) {
    if (error instanceof InputError || !(error instanceof Error)) throw error;
    const failure =
      error.name === "TimeoutError"
        ? `did not arrive within ${service.timeoutMs / 1000} s`
        : `could not be fetched (${error.cause instanceof Error ? error.cause.message : error.message})`;
    throw new InputError(`The USGS ${what} ${failure}. Try again, or download the files elsewhere and load them here.`);
  }
}
