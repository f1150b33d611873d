import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    testTimeout: 120_000,
    hookTimeout: 180_000,
    projects: ["unit", "api"].map((name) => ({
      extends: true,
      test: { name, include: [`tests/${name}/**/*.test.ts`], setupFiles: ["tests/support/seeded-properties.ts"] },
    })),
  },
});
