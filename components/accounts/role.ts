import { createContext, useContext } from "react";
import { isAtLeast, type User } from "@/lib/server/accounts/roles";

/** Empty on a public page. */
export const SignedInUser = createContext<User | null>(null);

/** What the reader may do. This only hides controls: the routes enforce it. */
export function useRole(): { isAnalyst: boolean; isAdmin: boolean } {
  const role = useContext(SignedInUser)?.role ?? "viewer";
  return { isAnalyst: isAtLeast(role, "analyst"), isAdmin: isAtLeast(role, "admin") };
}

/** For the pages behind the sign-in. */
export function useUser(): User {
  return useContext(SignedInUser) as User;
}
