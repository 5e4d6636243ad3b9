import { randomBytes } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { cliOf, newFolder } from "../cli/support.ts";
import { backlog, EXPIRED, framesOf, payloads } from "../events/support.ts";
import { mail } from "../lab/mail.ts";
import { otherClient } from "../lab/other-client.ts";
import { startProxy } from "../lab/proxy.ts";
import { daemonView, serverView } from "../providers/server-view.ts";
import { accountHandle, addAccount, localAccount } from "../support/account.ts";
import { apiClient } from "../support/api.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { localScenes, numbered } from "../support/local-scene.ts";
import { startPostOffice } from "../support/post-office.ts";

const localScene = localScenes();
let office;
beforeAll(async () => {
  office = await startPostOffice();
});
afterAll(() => office.stop());

async function backUp({ dataDir }) {
  const file = join(newFolder(), "backup.db");
  await cliOf(dataDir).ok(["backup", file]);
  return file;
}

test("a restore sends nothing again, pushes nothing again, ends every token and runs no rule on old mail", async () => {
  const user = office.dovecot.addUser();
  const other = otherClient(office.dovecot, user);
  await other.append("INBOX", mail({ subject: "spared" }));
  const [imap, smtp] = [await startProxy(office.dovecot.imapPort), await startProxy(office.dovecot.submissionPort)];
  const daemon = await startTestDaemon();
  onTestFinished(() => Promise.all([daemon.stop(), imap.stop(), smtp.stop()]));
  const old = await addAccount(daemon.api, office.account(user, { imapPort: imap.port, smtpPort: smtp.port }));
  const { path } = old;
  const rule = await daemon.api.post("/rules", {
    name: "All",
    query: "subject:news",
    actions: { addKeywords: ["ruled"] },
  });
  const revoked = await daemon.mint({ actions: ["read"] });

  for (const network of [imap, smtp]) network.refuse(true);
  await old.reach("offline");
  const send = (subject) =>
    daemon.api.post(`${path}/send`, { to: [{ email: "kim@example.org" }], subject, text: "Hi" });
  const [sent, withdrawn] = [await send("sent"), await send("withdrawn")];
  const destroy = await daemon.api.post(`${path}/messages/${(await old.message("spared")).id}/destroy`);
  const seqInBackup = await daemon.api.seq();
  const backup = await backUp(daemon);

  for (const { clientMutationId } of [withdrawn, destroy])
    await daemon.api.post(`${path}/mutations/${clientMutationId}/cancel`);
  await daemon.api.delete(`/tokens/${revoked.id}`);
  for (const network of [imap, smtp]) network.refuse(false);
  await old.sync();
  expect((await old.settled(sent)).status).toBe("confirmed");
  await expect.poll(async () => (await serverView(other).read()).messages.withdrawn?.folders).toEqual(["drafts"]);
  const seqAfterBackup = await daemon.api.seq();

  await daemon.restart(async () => {
    await other.append("INBOX", mail({ subject: "old news" }));
    await cliOf(daemon.dataDir).ok(["restore", backup, "--replace"]);
  });
  const api = apiClient(daemon.url, readFileSync(join(daemon.dataDir, "admin-token"), "utf8").trim());
  const account = accountHandle(api, old.id);
  for (const client of [daemon.api, revoked]) expect((await client.request("GET", "/whoami")).status).toBe(401);
  for (const afterSeq of [seqInBackup, seqAfterBackup]) expect(await framesOf(api, { afterSeq })).toEqual([EXPIRED]);
  expect((await api.get(`/rules/${rule.id}`)).suspended).toBe("token_revoked");
  await api.patch(`/rules/${rule.id}`, { enabled: true });
  const start = await api.seq();

  const outcomes = await Promise.all([sent, withdrawn, destroy].map(account.settled));
  expect(outcomes.map(({ status }) => status)).toEqual(["confirmed", "uncertain", "uncertain"]);
  expect(outcomes.map(({ error }) => error?.details.reason)).toEqual([undefined, "restored", "restored"]);
  // IMAP gives the time of receipt in whole seconds.
  await sleep(1000);
  await other.append("INBOX", mail({ subject: "fresh news" }));
  await account.sync();
  const messages = {
    spared: { folders: ["inbox"], keywords: [] },
    sent: { folders: ["sent"], keywords: ["$seen"] },
    withdrawn: { folders: ["drafts"], keywords: ["$draft", "$seen"] },
    "old news": { folders: ["inbox"], keywords: [] },
    "fresh news": { folders: ["inbox"], keywords: ["ruled"] },
  };
  await expect.poll(async () => (await serverView(other).read()).messages).toEqual(messages);
  expect((await daemonView(account)).messages).toEqual(messages);
  expect(office.relay.arrived.map(({ parsed }) => parsed.subject)).toEqual(["sent"]);
  expect(payloads(await backlog(api, start, { cause: "arrival" }))).toHaveLength(1);

  await daemon.restart();
  await api.post(`${path}/mutations/${withdrawn.clientMutationId}/retry`);
  await office.arrival("withdrawn");
});

test("a backup taken under writes is one whole state, and opens without the secret key", async () => {
  const { daemon, api, account, ids } = await localScene(numbered(100));
  let writing = true;
  const writer = (async () => {
    for (let round = 0; writing; round++)
      await account.command("/bulk/keywords", { messageIds: ids, add: [`t${round + 1}`], remove: [`t${round}`] });
  })();
  const backup = await backUp(daemon);
  writing = false;
  await writer;
  expect(statSync(backup).mode & 0o777).toBe(0o600);
  expect(readdirSync(join(daemon.dataDir, "spool"))).toEqual([]);
  const key = readFileSync(join(daemon.dataDir, "secret-key"), "utf8").trim();
  for (const secret of [key, api.token]) expect(readFileSync(backup).includes(secret)).toBe(false);

  const dataDir = newFolder();
  expect((await cliOf(dataDir).ok(["restore", backup])).stdout).toContain("Copy the old secret key");
  const restored = await startTestDaemon({ dataDir });
  onTestFinished(restored.stop);
  const copy = accountHandle(restored.api, account.id);
  const messages = await copy.messages({ q: "mail" });
  expect(messages.map(({ id }) => id).sort()).toEqual(ids);
  expect(new Set(messages.map(({ keywords }) => keywords.join())).size).toBe(1);
  const raws = [api, restored.api].map((client) => client.get(`${account.path}/messages/${ids[0]}/raw`));
  expect(await raws[1]).toEqual(await raws[0]);
  expect((await copy.command("/bulk/keywords", { messageIds: ids, add: ["later"] })).status).toBe("confirmed");
});

test("what could lose a database is refused, and changes nothing", async () => {
  const { daemon } = await localScene(["one"]);
  const backup = await backUp(daemon);
  const refusal = async (dataDir, ...args) => {
    const { code, stderr } = await cliOf(dataDir).run(args);
    expect(code).not.toBe(0);
    return stderr;
  };
  expect(await refusal(daemon.dataDir, "backup", backup)).toContain("exists already");
  expect(await refusal(daemon.dataDir, "restore", backup, "--replace")).toContain("already running");
  const manager = await daemon.mint({ actions: ["manage", "read"] });
  expect((await manager.request("GET", "/backup")).status).toBe(403);

  const dataDir = newFolder();
  const database = join(dataDir, "letterd.db");
  copyFileSync(backup, database);
  expect(await refusal(dataDir, "restore", backup)).toContain("--replace");
  const whole = readFileSync(backup);
  for (const damaged of [whole.subarray(0, whole.length / 2), "Not a database"]) {
    writeFileSync(backup, damaged);
    expect(await refusal(dataDir, "restore", backup, "--replace")).toContain("not a whole letterd backup");
  }
  expect(readFileSync(database).equals(whole)).toBe(true);
});

test("replacing the admin token ends a backup that is being downloaded", async () => {
  const daemon = await startTestDaemon();
  onTestFinished(() => daemon.stop());
  const account = await addAccount(daemon.api, localAccount());
  // More than the sockets between the two can hold.
  await account.append("inbox", mail({ attachments: [{ filename: "large.bin", content: randomBytes(16_000_000) }] }));
  const unread = await fetch(`${daemon.url}/v1/backup`, { headers: { authorization: `Bearer ${daemon.api.token}` } });

  await cliOf(daemon.dataDir).ok(["token", "replace-admin", "--yes"]);
  await expect(unread.arrayBuffer().then(() => "whole")).rejects.toThrow();
  expect(statSync(await backUp(daemon)).size).toBeGreaterThan(16_000_000);
});
