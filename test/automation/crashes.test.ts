import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { startDaemonProcess } from "../lab/daemon-process.ts";
import { startDovecot } from "../lab/dovecot.ts";
import { mail } from "../lab/mail.ts";
import { otherClient } from "../lab/other-client.ts";
import { addAccount, imapAccount } from "../support/account.ts";
import { apiClient } from "../support/api.ts";
import { startReceiver } from "./receiver.ts";

test("across SIGKILLs, a rule runs once for each arrival and a webhook hears of each, in order", async () => {
  const dataDir = mkdtempSync(join(tmpdir(), "letterd-test-"));
  const [dovecot, receiver] = await Promise.all([startDovecot(), startReceiver()]);
  let daemon = await startDaemonProcess(dataDir);
  onTestFinished(async () => {
    await Promise.all([daemon.stop(), dovecot.stop()]);
    rmSync(dataDir, { recursive: true });
  });
  const api = apiClient(() => daemon.url, daemon.adminToken);
  const user = dovecot.addUser();
  const other = otherClient(dovecot, user);
  const account = await addAccount(api, imapAccount(user, dovecot.imapPort));
  const actions = { addKeywords: ["ruled"], moveTo: "archive" };
  const rule = await api.post("/rules", { name: "rule", query: "in:anywhere", actions });
  const hook = await api.post("/webhooks", { url: receiver.url, filter: { cause: ["arrival"] } });

  const subjects = [];
  const deliver = () => {
    subjects.push(`mail ${subjects.length}`);
    return other.append("INBOX", mail({ subject: subjects.at(-1) }), [], new Date());
  };
  for (const delay of fc.sample(fc.integer({ min: 0, max: 60 }), { seed: 8, numRuns: 5, unbiased: true })) {
    await account.sync();
    await deliver();
    account.sync().catch(() => {});
    await sleep(delay);
    await daemon.kill();
    await deliver();
    daemon = await startDaemonProcess(dataDir);
  }

  const archived = async () => (await other.contents()).Archive.map(({ subject, flags }) => [subject, flags]).sort();
  await expect.poll(archived).toEqual(subjects.map((subject) => [subject, ["ruled"]]).sort());
  await expect.poll(async () => (await other.contents()).INBOX).toEqual([]);
  await account.sync();
  expect((await api.get(`/rules/${rule.id}`)).matches).toBe(subjects.length);
  await expect.poll(async () => (await api.get(`/webhooks/${hook.id}`)).queued).toBe(0);
  const heard = [...new Map(receiver.taken(hook.secret).map((event) => [event.seq, event])).values()];
  expect(heard.map(({ payload }) => payload.after.subject).sort()).toEqual(subjects.sort());
  expect(heard.map(({ seq }) => seq)).toEqual(heard.map(({ seq }) => seq).sort((a, b) => a - b));
});
