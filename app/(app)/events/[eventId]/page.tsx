import type { ReactNode } from "react";
import { EventScreen } from "@/components/events/EventScreen";

export default async function EventPage({ params }: { params: Promise<{ eventId: string }> }): Promise<ReactNode> {
  const { eventId } = await params;
  return <EventScreen key={eventId} eventId={eventId} />;
}
