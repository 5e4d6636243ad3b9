import { expect, test } from "vitest";
import { collectGarbage } from "../../dist/state/large-buffers.js";
import { IngestPipeline } from "../../dist/sync/ingest-pipeline.js";

test("once a write has failed, the rest of a request is not held in memory, and the failure is thrown", async () => {
  const parsed = [];
  async function indexFetched() {
    const parts = [new ArrayBuffer(1)];
    parsed.push(new WeakRef(parts));
    return parts;
  }
  const ingest = () => Promise.reject(new Error("The disk is full."));
  const pipeline = new IngestPipeline({ parsers: { indexers: 1, indexFetched }, state: { write: { ingest } } }, 1);
  for (let index = 0; index < 10_000; index++) await pipeline.add({ deletedId: String(index) });
  const held = () => {
    collectGarbage();
    return parsed.filter((parts) => parts.deref()).length;
  };
  expect(parsed.length).toBeGreaterThan(10);
  await expect.poll(held).toBeLessThanOrEqual(3);
  await expect(pipeline.drain()).rejects.toThrow("full");
});
