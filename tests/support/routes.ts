import { readdirSync } from "node:fs";
import { packagePath } from "@/lib/installation/package-path";
import { METHODS } from "@/lib/server/http/methods";
import type { RouteSpec } from "@/lib/server/http/route";

const appFiles = readdirSync(packagePath("app"), { recursive: true, encoding: "utf8" })
  .map((file) => file.replaceAll("\\", "/"))
  .sort();

/** The address of a route's or a page's file, such as /api/events/{eventId}. */
const templateOf = (file: string) =>
  `/${file
    .split("/")
    .slice(0, -1)
    .filter((part) => !part.startsWith("("))
    .join("/")}`.replace(/\[(\w+)\]/g, "{$1}");

export interface Endpoint {
  /** Such as "GET /api/events/{eventId}". */
  name: string;
  method: string;
  template: string;
  /** Missing if the handler was not built with `route()`. */
  spec?: RouteSpec;
}

export async function endpointsOnDisk(): Promise<Endpoint[]> {
  const endpoints: Endpoint[] = [];
  for (const file of appFiles.filter((file) => /(^|\/)route\.\w+$/.test(file))) {
    const handlers = await import(packagePath("app", file));
    const template = templateOf(file);
    for (const method of METHODS.filter((method) => method in handlers))
      endpoints.push({ name: `${method} ${template}`, method, template, spec: handlers[method].spec });
  }
  return endpoints;
}

export const pagesOnDisk = () =>
  appFiles.filter((file) => /(^|\/)page\.\w+$/.test(file)).map((file) => ({ file, template: templateOf(file) }));

const NO_SUCH_ID = "00000000-0000-4000-8000-000000000000";

export const filled = (template: string, values: Record<string, string> = {}) =>
  template.replace(/\{(\w+)\}/g, (_, name) => values[name] ?? (name.endsWith("Id") ? NO_SUCH_ID : "0"));
