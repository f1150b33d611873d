import type { Site } from "./site";

/** Pages may take data, images and fonts from `extraOrigins`. Scripts never come from them. */
export function contentPolicy(extraOrigins: string[], nonce: string, mayBeFramed: boolean): string {
  const sources = ["'self'", ...extraOrigins].join(" ");
  return [
    "default-src 'none'",
    `script-src 'self' 'nonce-${nonce}'`,
    "worker-src 'self'",
    // Observable Plot puts a style element in each chart, and React writes style attributes.
    "style-src 'self' 'unsafe-inline'",
    `img-src ${sources} data: blob:`,
    `font-src ${sources}`,
    `connect-src ${sources}`,
    "base-uri 'none'",
    "form-action 'self'",
    ...(mayBeFramed ? [] : ["frame-ancestors 'none'"]),
  ].join("; ");
}

export function securityHeaders({ publicUrl }: Site, policy: string, mayBeFramed: boolean): Map<string, string> {
  return new Map(
    Object.entries({
      "Content-Security-Policy": policy,
      // A public link's token is in its address.
      "Referrer-Policy": "no-referrer",
      "X-Robots-Tag": "noindex",
      "X-Content-Type-Options": "nosniff",
      "Permissions-Policy": "camera=(), microphone=(), payment=(), usb=(), geolocation=(self)",
      ...(!mayBeFramed && { "X-Frame-Options": "DENY", "Cross-Origin-Resource-Policy": "same-origin" }),
      ...(publicUrl?.protocol === "https:" && {
        "Strict-Transport-Security": "max-age=31536000",
        "Cross-Origin-Opener-Policy": "same-origin",
      }),
    }),
  );
}
