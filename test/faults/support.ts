import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished } from "vitest";
import { startDaemonProcess } from "../lab/daemon-process.ts";
import { otherClient } from "../lab/other-client.ts";
import { freePort, removeAtExit } from "../lab/processes.ts";
import { startProxy } from "../lab/proxy.ts";
import { byId } from "../providers/convergence/replicas.ts";
import { daemonView, serverView } from "../providers/server-view.ts";
import { addAccount } from "../support/account.ts";
import { apiClient } from "../support/api.ts";

/** `letterd serve` as a process of its own, which keeps its folder and port when started again. It ends with the test. */
export async function daemonProcess({ env } = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), "letterd-faults-"));
  const folder = removeAtExit(dataDir);
  const port = await freePort();
  const daemon = {
    dataDir,
    url: `http://127.0.0.1:${port}`,
    async start() {
      daemon.process = await startDaemonProcess(dataDir, {
        env,
        args: ["--port", String(port), "--log-level", "warn"],
      });
    },
    async killAndStart() {
      await daemon.process.kill();
      await daemon.start();
    },
  };
  onTestFinished(async () => {
    await daemon.process?.kill();
    await folder.release();
  });
  await daemon.start();
  daemon.api = apiClient(daemon.url, readFileSync(join(dataDir, "admin-token"), "utf8").trim());
  return daemon;
}

/** SQLite's own checks, which cover the full-text index too. */
export function expectSoundDatabase(dataDir) {
  const db = new Sqlite(join(dataDir, "letterd.db"), { readonly: true });
  const findings = [db.pragma("integrity_check", { simple: true }), db.pragma("foreign_key_check")];
  db.close();
  expect(findings).toEqual(["ok", []]);
}

/** A new account of the post office, with IMAP behind a proxy. `fill(user, other)` puts mail in it first. */
export async function mailAccount({ api }, office, fill, { wait = true } = {}) {
  const user = office.dovecot.addUser();
  const other = otherClient(office.dovecot, user);
  await fill(user, other);
  const network = await startProxy(office.dovecot.imapPort);
  const account = await addAccount(api, office.account(user, { imapPort: network.port }), { wait });
  const onServer = async () => (await serverView(other).read()).messages;
  return {
    account,
    other,
    network,
    onServer,
    /** Once all is pushed and synced, the server holds just this, copy by copy, and the daemon shows the same. */
    async expectEverywhere(messages) {
      await expect.poll(async () => (await api.request("POST", `${account.path}/sync`)).status).toBe(200);
      await expect.poll(onServer, { interval: 200 }).toEqual(messages);
      await expect.poll(async () => (await daemonView(account)).messages).toEqual(messages);
    },
  };
}

export async function expectConverged(replica, account) {
  const held = () => byId([...replica.messages(), ...replica.getSnapshot().mailboxes]);
  await expect.poll(held).toEqual(byId([...(await account.messages()), ...(await account.mailboxes())]));
}
