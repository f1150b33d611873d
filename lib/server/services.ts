import type { Logger } from "pino";
import type { AccountService } from "./accounts/account-service";
import type { Backend } from "./backend";
import { type BasemapService, basemapService } from "./basemap/basemap-service";
import { type EstimateService, estimateService } from "./estimates/estimate-service";
import { type EventService, eventService } from "./events/event-service";
import { type ExportService, exportService } from "./exports/export-service";
import { type JobService, jobService } from "./jobs/job-service";
import { type LabService, labService } from "./lab/lab-service";
import { type LinkService, linkService } from "./links/link-service";
import { log } from "./log";
import { type MapService, mapService } from "./maps/map-service";
import { SETTINGS } from "./settings";
import { type StructureService, structureService } from "./structures/structure-service";
import { type TableService, tableService } from "./tables/table-service";
import { type UploadService, uploadService } from "./uploads/upload-service";

/** Everything that pages and routes may ask of the host. */
export interface Services {
  log: Logger;
  health(): Promise<{ database: boolean; queue: boolean }>;
  events: EventService;
  uploads: UploadService;
  estimates: EstimateService;
  maps: MapService;
  jobs: JobService;
  links: LinkService;
  exports: ExportService;
  basemap: BasemapService;
  accounts: AccountService;
  lab: LabService;
  tables: TableService;
  structures: StructureService;
}

export function createServices(backend: Backend, accounts: AccountService): Services {
  return {
    log,
    async health() {
      const database = await backend.database.pool.query("SELECT 1").then(
        () => true,
        () => false,
      );
      return { database, queue: database && (await backend.queue.isReachable()) };
    },
    events: eventService(backend),
    uploads: uploadService(backend),
    estimates: estimateService(backend),
    maps: mapService(backend),
    jobs: jobService(backend),
    links: linkService(backend),
    exports: exportService(backend),
    basemap: basemapService(SETTINGS.AFTERMAP_BASEMAP),
    accounts,
    lab: labService(backend),
    tables: tableService(backend),
    structures: structureService(backend),
  };
}
