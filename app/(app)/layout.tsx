import type { ReactNode } from "react";
import { Header } from "@/components/shell/Header";

export default function AppLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <Header />
      {children}
    </>
  );
}
