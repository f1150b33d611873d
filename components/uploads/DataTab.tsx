"use client";
import { type ReactNode, useState } from "react";
import { useTranslations } from "use-intl";
import type { EventView, EventWork } from "@/lib/server/events/event-service";
import { sendFile } from "../api/request";
import { eventUrl } from "../api/use-event";
import { FileDrop } from "../controls/FileDrop";
import { Notice, Problem } from "../controls/Notice";
import { bundleFiles } from "./bundle-files";
import { ImportedUpload } from "./ImportedUpload";
import { PendingUpload } from "./PendingUpload";
import { ShockSources } from "./ShockSources";
import "./uploads.css";

export interface WorkProps {
  event: EventView;
  work: EventWork;
  reload(): Promise<unknown>;
}

interface Transfer {
  file: File;
  fraction: number;
  outcome?: "duplicate" | Error;
}

export function DataTab(props: WorkProps): ReactNode {
  const { event, work, reload } = props;
  const t = useTranslations("uploads");
  const [transfers, setTransfers] = useState<Transfer[]>([]);
  const [chosenId, setChosenId] = useState<string | null>(null);

  async function send(chosen: File[]): Promise<void> {
    const files = await bundleFiles(chosen);
    setTransfers((earlier) => [
      ...earlier.filter(({ outcome }) => !outcome),
      ...files.map((file) => ({ file, fraction: 0 })),
    ]);
    for (const file of files) {
      const update = (change: Partial<Transfer> | null): void =>
        setTransfers((all) =>
          all.flatMap((transfer) => (transfer.file !== file ? transfer : change ? { ...transfer, ...change } : [])),
        );
      try {
        const { job } = await sendFile<{ job: object | null }>(`${eventUrl(event.id)}/uploads`, file, (fraction) =>
          update({ fraction }),
        );
        await reload();
        update(job ? null : { outcome: "duplicate" });
      } catch (error) {
        update({ outcome: error as Error });
      }
    }
  }

  const pending = work.uploads.filter(({ status }) => status === "pending");
  const settled = work.uploads.filter(({ status }) => status !== "pending");
  const openId = (pending.find(({ id }) => id === chosenId) ?? pending[0])?.id;
  return (
    <>
      <FileDrop label={t("drop")} hint={t("dropHint")} onFiles={send} />
      {transfers.map(({ file, fraction, outcome }) => (
        <div key={`${file.name}/${file.size}/${file.lastModified}`}>
          {outcome === "duplicate" && <Notice>{t("duplicate", { name: file.name })}</Notice>}
          {outcome instanceof Error && <Problem message={`${file.name}: ${outcome.message}`} />}
          {!outcome && (
            <label className="field">
              <span>{t("sending", { name: file.name })}</span>
              <progress value={fraction} />
            </label>
          )}
        </div>
      ))}
      {pending.length > 0 && <h2>{t("pending")}</h2>}
      {pending.map((upload) => (
        <PendingUpload
          key={upload.id}
          {...props}
          upload={upload}
          isOpen={upload.id === openId}
          onOpen={() => setChosenId(upload.id)}
        />
      ))}
      {settled.length > 0 && <h2>{t("imported")}</h2>}
      {settled.toReversed().map((upload) => (
        <ImportedUpload key={upload.id} {...props} upload={upload} />
      ))}
      <ShockSources {...props} onFile={(file) => send([file])} />
    </>
  );
}
