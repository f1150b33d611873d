import type { ReactNode } from "react";
import { LabScreen } from "@/components/lab/LabScreen";

export default async function LabPage({ params }: { params: Promise<{ eventId: string }> }): Promise<ReactNode> {
  const { eventId } = await params;
  return <LabScreen key={eventId} eventId={eventId} />;
}
