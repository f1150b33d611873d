import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    testTimeout: 120_000,
    hookTimeout: 180_000,
    // Servers and learners use every core already, and the fault test restarts the shared Postgres server.
    fileParallelism: false,
    projects: ["unit", "api", "package"].map((name) => ({
      extends: true,
      test: { name, include: [`tests/${name}/**/*.test.ts`], setupFiles: ["tests/support/seeded-properties.ts"] },
    })),
  },
});
