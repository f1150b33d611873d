"use client";
import type { ReactNode } from "react";
import type { EventView } from "@/lib/server/events/event-service";

export function Downloads(_: { event: EventView }): ReactNode {
  return null;
}
