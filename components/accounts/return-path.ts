const HERE = "http://here.invalid";

/** Where to go after signing in: a path on this site, whatever the address bar asked for. */
export function returnPath(wish: unknown): string {
  const url = typeof wish === "string" ? URL.parse(wish, HERE) : null;
  // A browser reads a path that starts with two slashes as another site.
  return url?.origin === HERE && /^\/(?!\/)/.test(url.pathname) ? url.pathname + url.search : "/";
}
