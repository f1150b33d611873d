/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // `npm run typecheck` does this, and a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  headers: async () => [
    { source: "/map/:path*", headers: [{ key: "Cache-Control", value: "public, max-age=86400" }] },
    { source: "/map/tiles/:tile", headers: [{ key: "Content-Encoding", value: "gzip" }] },
  ],
};
