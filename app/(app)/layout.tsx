import type { ReactNode } from "react";
import { SignedIn } from "@/components/accounts/SignedIn";
import { Header } from "@/components/shell/Header";
import { signedInUser } from "./signed-in-user";

export default async function AppLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  return (
    <SignedIn user={await signedInUser()}>
      <Header />
      {children}
    </SignedIn>
  );
}
