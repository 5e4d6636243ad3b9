import fc from "fast-check";
import { describe, test } from "vitest";
import { startTestDaemon } from "../support/daemon.ts";
import { BACKENDS } from "./backends.ts";
import { runSequence } from "./convergence/run.ts";
import { sequences } from "./convergence/steps.ts";

const runsOn = ({ isSlow = false }) => Number(process.env.CONVERGENCE_RUNS ?? (isSlow ? 3 : 5));
const seed = Number(process.env.CONVERGENCE_SEED ?? 1);

describe("commands, another client, cut connections and restarts", () => {
  test.each(BACKENDS)(
    "converge on $name",
    async (backend) => {
      const [daemon, lab] = await Promise.all([startTestDaemon(), backend.start()]);
      try {
        const property = fc.asyncProperty(sequences, (steps) => runSequence(daemon, lab, steps));
        // A failure depends on timing too, so shrinking would mostly lose it.
        await fc.assert(property, {
          numRuns: runsOn(backend),
          seed: seed * 100 + BACKENDS.indexOf(backend),
          endOnFailure: true,
        });
      } finally {
        await Promise.all([daemon.stop(), lab.stop()]);
      }
    },
    120_000 + runsOn({}) * 20_000,
  );
});
