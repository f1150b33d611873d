import type { Backend } from "../backend";

export type AccountService = object;

export function accountService(_backend: Backend): AccountService {
  return {};
}
