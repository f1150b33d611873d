import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { returnPath } from "@/components/accounts/return-path";
import { NoAccountYet, SignIn } from "@/components/accounts/SignIn";
import { hostServices } from "@/lib/server/http/host-services";

export default async function SignInPage({
  searchParams,
}: {
  searchParams: Promise<{ next?: unknown }>;
}): Promise<ReactNode> {
  const next = returnPath((await searchParams).next);
  const { sessions, users } = hostServices().accounts;
  if (await sessions.userOf(new Headers(await headers()))) redirect(next);
  return (await users.exist()) ? <SignIn next={next} /> : <NoAccountYet />;
}
