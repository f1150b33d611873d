import type { Metadata } from "next";
import type { ReactNode } from "react";
import { PublicScreen } from "@/components/sharing/PublicScreen";

export const metadata: Metadata = { robots: { index: false, follow: false } };

export default async function PublicPage({ params }: { params: Promise<{ token: string }> }): Promise<ReactNode> {
  return <PublicScreen token={(await params).token} />;
}
