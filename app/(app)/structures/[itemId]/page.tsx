import type { ReactNode } from "react";
import { ItemScreen } from "@/components/structures/ItemScreen";

export default async function ItemPage({ params }: { params: Promise<{ itemId: string }> }): Promise<ReactNode> {
  const { itemId } = await params;
  return <ItemScreen key={itemId} itemId={itemId} />;
}
