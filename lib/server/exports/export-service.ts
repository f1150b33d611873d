import type { Backend } from "../backend";

export type ExportService = object;

export function exportService(_backend: Backend): ExportService {
  return {};
}
