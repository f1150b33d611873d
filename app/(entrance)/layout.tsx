import type { ReactNode } from "react";
import { LanguageSwitch } from "@/components/language/LanguageSwitch";
import { Brand } from "@/components/shell/Brand";
import "@/components/accounts/accounts.css";

export default function EntranceLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <>
      <header className="header spread">
        <Brand />
        <LanguageSwitch />
      </header>
      <main className="page entrance">
        <div className="stack card">{children}</div>
      </main>
    </>
  );
}
