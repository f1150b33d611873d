import { openAsBlob } from "node:fs";
import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { EventView, EventWork } from "@/lib/server/events/event-service";
import type { JobView } from "@/lib/server/jobs/job";
import type { Decisions } from "@/lib/server/uploads/choices";
import { SIMULATED_SURVEY_DATE, type SimulatedFiles } from "@/lib/simulation/write-event";

const POLL_MS = 50;
const isUnfinished = ({ status }: JobView) => status === "queued" || status === "running";

/** The HTTP API, as a script would use it. */
export class Api {
  constructor(
    readonly url: string,
    readonly headers: Record<string, string> = {},
  ) {}

  fetch(method: string, path: string, body?: unknown) {
    const isJson = body !== undefined && !(body instanceof Blob);
    return fetch(this.url + path, {
      method,
      headers: { ...this.headers, ...(isJson && { "Content-Type": "application/json" }) },
      body: isJson ? JSON.stringify(body) : (body as Blob),
    });
  }

  async call(method: string, path: string, body?: unknown) {
    const response = await this.fetch(method, path, body);
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return response.json();
  }

  get(path: string) {
    return this.call("GET", path);
  }

  async createEvent(name = "Test event"): Promise<string> {
    return (await this.call("POST", "/api/events", { name })).id;
  }

  event(eventId: string): Promise<EventView> {
    return this.get(`/api/events/${eventId}`);
  }

  work(eventId: string): Promise<EventWork> {
    return this.get(`/api/events/${eventId}/work`);
  }

  /** The path of the event's current map. */
  async mapPath(eventId: string) {
    return `/api/events/${eventId}/maps/${(await this.event(eventId)).map?.id}`;
  }

  /** However it ends. */
  async ended({ id }: { id: string }): Promise<JobView & { result: unknown }> {
    for (; ; await setTimeout(POLL_MS)) {
      const job = await this.get(`/api/jobs/${id}`);
      if (!isUnfinished(job)) return job;
    }
  }

  async done(job: { id: string }) {
    const ended = await this.ended(job);
    if (ended.status !== "done") throw new Error(`The ${ended.kind} job ${ended.status}: ${ended.failure?.message}`);
    return ended;
  }

  /** Waits for every job of the event, such as the estimate that follows an import. */
  async settled(eventId: string) {
    while ((await this.work(eventId)).jobs.some(isUnfinished)) await setTimeout(POLL_MS);
    return this.event(eventId);
  }

  /** `file` is a path, or a name and a text. */
  async send(eventId: string, file: string | [name: string, text: string]) {
    const [name, bytes] =
      typeof file === "string" ? [basename(file), await openAsBlob(file)] : [file[0], new Blob([file[1]])];
    const { uploadId, job } = await this.call(
      "POST",
      `/api/events/${eventId}/uploads?name=${encodeURIComponent(name)}`,
      bytes,
    );
    return { uploadId: uploadId as string, job: job as JobView, path: `/api/events/${eventId}/uploads/${uploadId}` };
  }

  async import(eventId: string, file: Parameters<Api["send"]>[1], decisions: Partial<Decisions> = {}) {
    const upload = await this.send(eventId, file);
    await this.done(upload.job);
    await this.done(await this.call("POST", `${upload.path}/import`, decisions));
    return upload;
  }

  /** A new event with these files and their estimate. The shock comes last, so that few estimates are made on the way. */
  async loadSimulated({ shocks, inventory, survey }: SimulatedFiles, name = "Simulated event") {
    const eventId = await this.createEvent(name);
    await this.import(eventId, inventory.path, { isComplete: true });
    await this.import(eventId, survey.path, { surveyDate: SIMULATED_SURVEY_DATE });
    await this.import(eventId, shocks[0].rupture.path);
    await this.import(eventId, shocks[0].stations.path);
    await this.settled(eventId);
    return eventId;
  }
}
