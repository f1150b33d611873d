/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // `npm run typecheck` does this, and a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  headers: async () => [
    { source: "/map/:path*", headers: [{ key: "Cache-Control", value: "public, max-age=86400" }] },
    // A worker obeys the policy that came with its script, and that changes with the basemap.
    { source: "/map/worker.mjs", headers: [{ key: "Cache-Control", value: "no-cache" }] },
    { source: "/map/tiles/:tile", headers: [{ key: "Content-Encoding", value: "gzip" }] },
  ],
};
