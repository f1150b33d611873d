import { download } from "../http/responses";
import type { ExportFile } from "./export-service";

export function exportResponse({ method, signal }: Request, { name, byteCount, bytes }: ExportFile): Response {
  const response = download(bytes, name);
  response.headers.set("Content-Length", String(byteCount));
  // A stream that nobody reads would keep its file open.
  if (method === "HEAD" || signal.aborted) void response.body?.cancel().finally(() => bytes.destroy());
  return response;
}
