import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const dist = fileURLToPath(new URL("dist/", import.meta.url));

export default defineConfig({
  test: {
    include: ["{src,test}/**/*.test.ts"],
    globalSetup: ["test/lab/global-setup.ts"],
    // Node loads the built code itself, exactly as it does in production and in the daemon's workers.
    server: { deps: { external: [new RegExp(`^${dist.replace(/[^\w/]/g, "\\$&")}`)] } },
    // Tests wait on real servers, and may share two cores with other work.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
  },
});
