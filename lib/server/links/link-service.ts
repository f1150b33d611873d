import type { Backend } from "../backend";

export type LinkService = object;

export function linkService(_backend: Backend): LinkService {
  return {};
}
