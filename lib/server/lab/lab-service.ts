import type { ComparisonRequest, ModelComparison } from "@/lib/estimate/learned/comparison-request";
import type { ModelName } from "@/lib/learning/model-names";
import type { Backend } from "../backend";
import { fromJson } from "../database/database";
import { estimateService } from "../estimates/estimate-service";
import { found, Refusal } from "../http/refusal";
import { viewOfJob } from "../jobs/enqueue";
import type { JobKind, JobView } from "../jobs/job";
import { startJob } from "../jobs/job-service";
import { comparisonJob } from "./comparison-job";

export interface LabService {
  /** The job's result is a `ModelComparison`, which grows as learners finish. */
  compare(eventId: string, request: ComparisonRequest): Promise<JobView>;
  /** The latest first. */
  comparisons(eventId: string): Promise<JobView[]>;
  /** Starts an estimate with a model as that comparison set it up, trained on all of today's surveys. */
  promote(eventId: string, jobId: string, model: ModelName): Promise<JobView>;
}

const LISTED_COMPARISONS = 20;

export const labJobs: JobKind<never>[] = [comparisonJob];

export function labService(backend: Backend): LabService {
  const { prisma } = backend.database;
  const checkEvent = async (id: string): Promise<unknown> =>
    found(await prisma.event.findUnique({ where: { id } }), "event");
  return {
    async compare(eventId, request) {
      await checkEvent(eventId);
      return startJob(backend, comparisonJob, { eventId, request }, { eventId });
    },

    async comparisons(eventId) {
      await checkEvent(eventId);
      const jobs = await prisma.job.findMany({
        where: { eventId, kind: comparisonJob.name },
        omit: { payload: true, result: true },
        orderBy: { createdAt: "desc" },
        take: LISTED_COMPARISONS,
      });
      return jobs.map(viewOfJob);
    },

    async promote(eventId, id, model) {
      const job = found(await prisma.job.findFirst({ where: { id, eventId, kind: comparisonJob.name } }), "comparison");
      const comparison = fromJson<ModelComparison | null>(job.result);
      const entry = comparison?.entries.find((compared) => compared.model === model);
      if (!comparison || !entry) throw new Refusal(409, "That comparison has no result for this model.");
      const { balance, settings, clipOutliers } = entry.recipe;
      if (balance)
        throw new Refusal(
          409,
          "A model trained on balanced grades overstates the rare ones, so it cannot go on the map.",
        );
      const { asPublished, seed } = comparison;
      // What merely follows from "as published" is left out, so that it goes when that is switched off.
      const recipe = { settings, ...(clipOutliers !== asPublished && { clipOutliers }) };
      return estimateService(backend).start(eventId, { model, asPublished, seed, recipe });
    },
  };
}
