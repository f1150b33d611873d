"use client";
import type { ReactNode } from "react";
import type { EventView } from "@/lib/server/events/event-service";
import { Downloads } from "../report/Downloads";

export function ShareTab({ event }: { event: EventView }): ReactNode {
  return <Downloads event={event} />;
}
