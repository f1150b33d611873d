import useSWR, { type SWRConfiguration, type SWRResponse, useSWRConfig } from "swr";

export class RequestError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const UNREACHABLE = "The server cannot be reached.";

function errorFrom(status: number, text: string): RequestError {
  // Something between here and the server may answer with a page of its own.
  return new RequestError(status, text.startsWith('{"error"') ? JSON.parse(text).error : UNREACHABLE);
}

export async function request<Answer>(method: string, url: string, body?: unknown): Promise<Answer> {
  const json =
    body === undefined ? {} : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(url, { method, ...json }).catch(() => {
    throw new RequestError(0, UNREACHABLE);
  });
  if (!response.ok) throw errorFrom(response.status, await response.text());
  return response.json();
}

/** Posts a file's bytes, with its name in the query. `fetch` cannot tell how much has been sent. */
export function sendFile<Answer>(url: string, file: File, onProgress?: (fraction: number) => void): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const transfer = new XMLHttpRequest();
    transfer.open("POST", `${url}${url.includes("?") ? "&" : "?"}name=${encodeURIComponent(file.name)}`);
    transfer.setRequestHeader("Content-Type", "application/octet-stream");
    transfer.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    transfer.onerror = () => reject(new RequestError(0, UNREACHABLE));
    transfer.onload = () =>
      transfer.status < 300
        ? resolve(JSON.parse(transfer.response))
        : reject(errorFrom(transfer.status, transfer.response));
    transfer.send(file);
  });
}

export function useResource<Data>(
  url: string | null,
  { refreshInterval, ...settings }: SWRConfiguration<Data, RequestError> = {},
): SWRResponse<Data, RequestError> {
  // SWR asks a function for the pause only after the last one has run out, so a job just started would wait out an idle one.
  const known = useSWRConfig().cache.get(url ?? "")?.data;
  return useSWR<Data, RequestError>(url, (key: string) => request<Data>("GET", key), {
    errorRetryInterval: 2000,
    refreshInterval: typeof refreshInterval === "function" ? refreshInterval(known) : refreshInterval,
    ...settings,
  });
}
