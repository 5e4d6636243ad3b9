import { execFileSync } from "node:child_process";
import { readdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { newFolder } from "../cli/support.ts";
import { liveReplica } from "../client/support.ts";
import { backlog, EXPIRED, framesOf, payloads, stalledStream } from "../events/support.ts";
import { mail } from "../lab/mail.ts";
import { program } from "../lab/packages.ts";
import { startPostOffice } from "../support/post-office.ts";
import { daemonProcess, expectConverged, expectSoundDatabase, mailAccount } from "./support.ts";

const DAY_MS = 86_400_000;
const plain = (folder, ...keywords) => ({ folders: [folder], keywords });

let office;
beforeAll(async () => {
  office = await startPostOffice();
});
afterAll(() => office.stop());

/** A daemon, an account with the message "one", and a replica of it. */
async function scene(options) {
  const daemon = await daemonProcess(options);
  const parts = await mailAccount(daemon, office, (_, other) => other.append("INBOX", mail({ subject: "one" })));
  onTestFinished(parts.network.stop);
  const { replica } = await liveReplica(daemon, { hold: "accounts" });
  const messagePath = `${parts.account.path}/messages/${(await parts.account.message("one")).id}`;
  const tag = (keyword) => daemon.api.request("POST", `${messagePath}/keywords`, { body: { add: [keyword] } });
  return { ...parts, daemon, api: daemon.api, replica, messagePath, tag };
}

test("on a full disk reads go on and commands are refused; with room again nothing is lost or doubled", async () => {
  const { daemon, api, account, other, network, replica, messagePath, tag, expectEverywhere } = await scene();
  const prlimit = await program("prlimit", "util-linux");
  const limitFiles = (bytes) => execFileSync(prlimit.path, [`--pid=${daemon.process.pid}`, `--fsize=${bytes}:`]);
  const body = { add: [(await account.mailbox("archive")).id] };

  // The disk fills between the server's copying and the daemon's hearing of it.
  network.delay(200);
  const copy = await api.post(`${messagePath}/mailboxes`, body);
  await expect.poll(() => network.sent().some((line) => / UID COPY /.test(line))).toBe(true);
  limitFiles(statSync(join(daemon.dataDir, "letterd.db-wal")).size + 1000);
  network.delay(0);
  await other.append("INBOX", mail({ subject: "two" }));

  // A write that was under way may still fit.
  await expect.poll(async () => (await api.request("POST", `${account.path}/sync`)).status).toBe(500);
  expect(await tag("refused")).toMatchObject({
    status: 500,
    body: { message: expect.stringContaining("disk full"), details: { reason: "disk_full" } },
  });
  expect(await api.get(messagePath)).toMatchObject({ subject: "one", keywords: [] });
  expect((await api.get("/search", { q: "one" })).items).toHaveLength(1);

  limitFiles("unlimited");
  await expectEverywhere({ one: { folders: ["archive", "inbox"], keywords: [] }, two: plain("inbox") });
  expect((await account.settled(copy)).status).toBe("confirmed");
  await expectConverged(replica, account);
  expectSoundDatabase(daemon.dataDir);
});

test("after the clock jumps either way, polling goes on, new mail arrives, and seqs and ids keep rising", async () => {
  const file = join(newFolder(), "shift");
  const shiftClock = (days) => {
    writeFileSync(`${file}.new`, String(days * DAY_MS));
    renameSync(`${file}.new`, file);
  };
  shiftClock(0);
  const env = { CLOCK_SHIFT_FILE: file, NODE_OPTIONS: `--import=${new URL("./shifted-clock.mjs", import.meta.url)}` };
  const { daemon, api, account, other, network, replica, tag, expectEverywhere } = await scene({ env });
  const start = await api.seq();

  network.refuse(true);
  const { body: waiting } = await tag("waited");
  shiftClock(400);
  await api.patch("/settings", { pollSeconds: 1 });
  expect(await framesOf(api, { afterSeq: 0 }), "the log has aged").toEqual([EXPIRED]);
  network.refuse(false);
  await expectEverywhere({ one: plain("inbox", "waited") });
  expect((await account.settled(waiting)).status).toBe("confirmed");

  const ids = [(await account.message("one")).id];
  const seqs = [start];
  for (const [subject, mishap] of Object.entries({ two: () => shiftClock(-400), three: daemon.killAndStart })) {
    await mishap();
    seqs.push(await api.seq());
    // Only polling sees this folder.
    await other.append("Archive", mail({ subject }));
    await expect.poll(() => account.message(subject)).toBeDefined();
    ids.push((await account.message(subject)).id);
    expect(payloads(await backlog(api, seqs.at(-1)))).toMatchObject([{ cause: "arrival", messageId: ids.at(-1) }]);
  }
  expect([ids, seqs]).toEqual([ids.toSorted(), seqs.toSorted((a, b) => a - b)]);
  await expectConverged(replica, account);
});

test("SIGTERM stops it cleanly amid open streams and a server that has gone silent, and the command survives", async () => {
  const { daemon, account, network, replica, tag, expectEverywhere } = await scene();
  const readRest = await stalledStream(daemon, { afterSeq: 0 });
  network.stall();
  const { body: command } = await tag("work");

  const stopped = daemon.process.stop();
  await expect.poll(() => readdirSync(daemon.dataDir), { timeout: 15_000 }).not.toContain("daemon.json");
  await Promise.allSettled([stopped, readRest()]);
  expect(readdirSync(daemon.dataDir), "the log was folded into the database").not.toContain("letterd.db-wal");
  expect(daemon.process.output()).not.toContain('"level":50');

  await daemon.start();
  expect((await account.settled(command)).status).toBe("confirmed");
  await expectEverywhere({ one: plain("inbox", "work") });
  await expectConverged(replica, account);
});

test("requests that a stop cuts short are not logged as faults", async () => {
  const { daemon, account } = await scene();
  const save = () => daemon.api.post(`${account.path}/drafts`, { html: "<p>Some words</p>".repeat(5000) });
  const saves = Array.from({ length: 30 }, save);
  const ended = Promise.allSettled(saves);
  await Promise.any(saves);
  await daemon.process.stop();
  expect((await ended).map(({ status }) => status)).toContain("rejected");
  expect(daemon.process.output()).not.toContain('"level":50');
});
