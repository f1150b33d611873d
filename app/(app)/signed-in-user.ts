import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { User } from "@/lib/server/accounts/roles";
import { hostServices } from "@/lib/server/http/host-services";

/** The host has turned strangers away already. A page that calls a service itself asks this first all the same. */
export async function signedInUser(): Promise<User> {
  const sent = new Headers(await headers());
  return (await hostServices().accounts.sessions.userOf(sent)) ?? redirect("/sign-in");
}
