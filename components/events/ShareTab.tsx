"use client";
import type { ReactNode } from "react";
import type { EventView } from "@/lib/server/events/event-service";
import { useRole } from "../accounts/role";
import { Downloads } from "../report/Downloads";
import { PublicLinks } from "../sharing/PublicLinks";

export function ShareTab({ event }: { event: EventView }): ReactNode {
  return (
    <>
      <Downloads event={event} />
      {useRole().isAnalyst && <PublicLinks event={event} />}
    </>
  );
}
