import type { ReactNode } from "react";
import { ReportScreen } from "@/components/report/ReportScreen";

export default async function ReportPage({
  params,
  searchParams,
}: {
  params: Promise<{ eventId: string }>;
  searchParams: Promise<{ map?: string | string[] }>;
}): Promise<ReactNode> {
  const [{ eventId }, { map }] = await Promise.all([params, searchParams]);
  return <ReportScreen eventId={eventId} mapId={map ? String(map) : null} />;
}
