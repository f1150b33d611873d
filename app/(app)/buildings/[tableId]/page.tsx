import type { ReactNode } from "react";
import { TableScreen } from "@/components/buildings/TableScreen";

export default async function TablePage({ params }: { params: Promise<{ tableId: string }> }): Promise<ReactNode> {
  const { tableId } = await params;
  return <TableScreen key={tableId} tableId={tableId} />;
}
