import assert from "node:assert/strict";
import { createHash, randomBytes } from "node:crypto";
import { join } from "node:path";
import { createClient } from "../../src/client/index.ts";
import { writeMaildir } from "../../test/lab/corpus.ts";
import { startDaemonProcess } from "../../test/lab/daemon-process.ts";
import { startDovecot } from "../../test/lab/dovecot.ts";
import { type DatedMail, mail } from "../../test/lab/mail.ts";
import type { Settings, Table } from "../job.ts";
import { diskBytes, megabytes, peakBytesOf, secondsSince } from "../measure.ts";
import { imapAccount, untilIdle } from "../sync/first-sync.ts";

/** Of ten messages' attachments, in MB. */
const SIZES = [1, 2, 1, 5, 1, 3, 10, 1, 2, 25];
/** So many of `--messages` stand for one of these. */
const SCALE = 100;

export async function run({ messages, scratch }: Settings): Promise<Table> {
  const count = Math.ceil(messages / SCALE);
  const digests = new Map<string, string>();
  function* largeMail(): Generator<DatedMail> {
    for (let index = 0; index < count; index++) {
      const [subject, content] = [`Scan ${index}`, randomBytes((SIZES[index % SIZES.length] ?? 0) * 1e6)];
      digests.set(subject, digestOf(content));
      yield { raw: mail({ subject, attachments: [{ filename: "scan.pdf", content }] }), date: new Date() };
    }
  }
  const server = await startDovecot();
  const user = server.addUser();
  const { bytes } = writeMaildir(user.maildir, largeMail());
  const dataDir = join(scratch, "letterd");
  const daemon = await startDaemonProcess(dataDir);
  const client = createClient({ url: daemon.url, token: daemon.adminToken });
  const rows: string[][] = [];
  const step = async <Result>(name: string, work: () => Promise<Result>): Promise<Result> => {
    const start = performance.now();
    const result = await work();
    const time = `${secondsSince(start).toFixed(2)} s`;
    rows.push([name, time, megabytes(peakBytesOf(daemon.pid)), megabytes(await diskBytes(dataDir))]);
    return result;
  };
  try {
    const accountId = await step("first sync", async () => {
      const { id } = await daemon.api<{ id: string }>("POST", "/accounts", imapAccount(user, server.imapPort));
      await untilIdle(daemon, id);
      return id;
    });
    const { items } = await client.get("/v1/search", { query: { q: "filename:scan", limit: 500 } });
    assert.equal(items.length, Math.min(count, 500));
    const downloadAll = async (): Promise<void> => {
      for (const { id: messageId, subject } of items) {
        const message = await client.get("/v1/accounts/{accountId}/messages/{messageId}", {
          path: { accountId, messageId },
        });
        const response = await client.open("/v1/accounts/{accountId}/messages/{messageId}/attachments/{attachmentId}", {
          path: { accountId, messageId, attachmentId: message.attachments[0]?.id ?? "" },
        });
        assert.equal(digestOf(new Uint8Array(await response.arrayBuffer())), digests.get(subject));
      }
    };
    await step("open each and download its file, from the server", downloadAll);
    await step("the same again, from the store", downloadAll);
  } finally {
    await daemon.stop();
    await server.stop();
  }
  return {
    title: `${count} messages with a file of 1 to 25 MB, ${megabytes(bytes)} in all`,
    columns: ["step", "time", "peak memory so far", "disk"],
    rows,
    method:
      "One run against Dovecot on loopback. The first sync takes headers and text, and leaves the files on the server. " +
      "Downloads go one at a time, and each was compared with the original.",
  };
}

function digestOf(content: Uint8Array): string {
  return createHash("sha256").update(content).digest("hex");
}
