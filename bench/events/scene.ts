// What the jobs that time events share.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { type Client, createClient, type DomainEvent, followEvents } from "../../src/client/index.ts";
import { writeMaildir } from "../../test/lab/corpus.ts";
import { type DaemonProcess, startDaemonProcess } from "../../test/lab/daemon-process.ts";
import { type Dovecot, type LabUser, startDovecot } from "../../test/lab/dovecot.ts";
import type { DatedMail } from "../../test/lab/mail.ts";
import { type LabProxy, startProxy } from "../../test/lab/proxy.ts";
import { loadAccount } from "../search/load.ts";
import { imapAccount, untilIdle } from "../sync/first-sync.ts";

export type Scene = {
  readonly daemon: DaemonProcess;
  readonly client: Client;
  readonly accountId: string;
  /** Resolves with the time at which the next event that passes `test` reached an SSE client. */
  heard(test: (event: DomainEvent) => boolean): Promise<number>;
};

type ImapScene = Scene & { readonly server: Dovecot; readonly user: LabUser; readonly network: LabProxy };

async function withDaemon<Result>(
  dir: string,
  addAccount: (daemon: DaemonProcess) => Promise<string>,
  work: (scene: Scene) => Promise<Result>,
): Promise<Result> {
  const daemon = await startDaemonProcess(dir);
  const stop = new AbortController();
  try {
    const accountId = await addAccount(daemon);
    const client = createClient({ url: daemon.url, token: daemon.adminToken });
    const waiting = new Map<(event: DomainEvent) => boolean, (time: number) => void>();
    const follower = new EventEmitter();
    void followEvents(client, {
      signal: stop.signal,
      filter: { topic: ["message.changed", "mutation.settled"] },
      onStatus: ({ state }) => follower.emit(state),
      onEvents(events) {
        for (const [test, resolve] of waiting)
          if (events.some(test) && waiting.delete(test)) resolve(performance.now());
      },
    });
    await once(follower, "live");
    return await work({ daemon, client, accountId, heard: (test) => new Promise((done) => waiting.set(test, done)) });
  } finally {
    stop.abort();
    await daemon.stop();
  }
}

/** A local account with this mail in its inbox. */
export function withLocalAccount<Result>(
  dir: string,
  messages: Iterable<DatedMail>,
  work: (scene: Scene) => Promise<Result>,
): Promise<Result> {
  function* filed(): Parameters<typeof loadAccount>[2] {
    for (const message of messages) yield { ...message, folder: "Inbox", keywords: [] };
  }
  return withDaemon(dir, async (daemon) => (await loadAccount(daemon, "events@bench.invalid", filed())).id, work);
}

/** A synced Dovecot account with this mail in its inbox, behind a proxy that records the daemon's commands. */
export async function withImapAccount<Result>(
  dir: string,
  messages: Iterable<DatedMail>,
  work: (scene: ImapScene) => Promise<Result>,
): Promise<Result> {
  const server = await startDovecot();
  const network = await startProxy(server.imapPort);
  const user = server.addUser();
  writeMaildir(user.maildir, messages);
  const addAccount = async (daemon: DaemonProcess): Promise<string> => {
    const { id } = await daemon.api<{ id: string }>("POST", "/accounts", imapAccount(user, network.port));
    await untilIdle(daemon, id);
    return id;
  };
  try {
    return await withDaemon(dir, addAccount, (scene) => work({ ...scene, server, user, network }));
  } finally {
    await Promise.all([network.stop(), server.stop()]);
  }
}

/** Changes keywords on all of the account's mail. Gives the milliseconds until the reply, and until the settlement. */
export async function tagAll(
  { client, accountId, heard }: Scene,
  change: { add: string[] } | { remove: string[] },
): Promise<{ accepted: number; settled: number }> {
  const settlement = heard(({ topic }) => topic === "mutation.settled");
  const start = performance.now();
  const { clientMutationId } = await client.post("/v1/accounts/{accountId}/bulk/keywords", {
    path: { accountId },
    body: { q: "in:anywhere", ...change },
  });
  const times = { accepted: performance.now() - start, settled: (await settlement) - start };
  const path = { accountId, clientMutationId };
  assert.equal(
    (await client.get("/v1/accounts/{accountId}/mutations/{clientMutationId}", { path })).status,
    "confirmed",
  );
  return times;
}
