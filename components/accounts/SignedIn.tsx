"use client";
import { type ReactNode, useEffect } from "react";
import type { User } from "@/lib/server/accounts/roles";
import { useResource } from "../api/request";
import { SignedInUser } from "./role";

export const ACCOUNT_URL = "/api/account";
const ASK_EVERY_MS = 30_000;

/** An open page keeps its session alive, follows a change of role, and leaves when the session ends. */
export function SignedIn({ user, children }: { user: User; children: ReactNode }): ReactNode {
  const { data = user, error } = useResource<User>(ACCOUNT_URL, { refreshInterval: ASK_EVERY_MS });
  const hasEnded = error?.status === 401;
  useEffect(() => {
    // The server sends the reader to sign in, and then back here.
    if (hasEnded) location.reload();
  }, [hasEnded]);
  return <SignedInUser value={data}>{children}</SignedInUser>;
}
