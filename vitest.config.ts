import { readFileSync } from "node:fs";
import { defineConfig } from "vitest/config";

export default defineConfig({
  plugins: [
    {
      name: "text-assets",
      enforce: "pre",
      load: (id) => (/\.(md|scm)$/.test(id) ? `export default ${JSON.stringify(readFileSync(id, "utf8"))}` : null),
    },
  ],
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/bundle-first.ts", "test/support/gitea/start-first.ts"],
    // The tests mostly wait for the processes that they start.
    maxWorkers: "150%",
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
