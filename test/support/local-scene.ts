import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { mail } from "../lab/mail.ts";
import { addAccount, localAccount } from "./account.ts";
import { startTestDaemon } from "./daemon.ts";

export const numbered = (count, word = "mail") => Array.from({ length: count }, (_, index) => `${word} ${index}`);

/** A new local account. Messages are given as subjects or as fields, each newer than the last. */
async function localScene(daemon, messages = []) {
  const { api } = daemon;
  const account = await addAccount(api, localAccount());
  const [inbox, archive] = [(await account.mailbox("inbox")).id, (await account.mailbox("archive")).id];
  let clock = Date.UTC(2024, 0, 1);

  /** Gives their ids once that has settled. */
  async function add(batch) {
    const lines = batch.map((fields) => {
      clock += 1000;
      const raw = mail(typeof fields === "string" ? { subject: fields } : fields);
      return JSON.stringify({ base64: raw.toString("base64"), receivedAt: new Date(clock).toISOString() });
    });
    const { status, body } = await api.request("POST", `${account.path}/mailboxes/${inbox}/messages`, {
      body: lines.join("\n"),
      headers: { "content-type": "application/x-ndjson" },
    });
    expect(status, JSON.stringify(body)).toBe(202);
    await account.settled(body);
    return body.messages.map(({ id }) => id);
  }

  const command = (kind, ids, body) => account.command(`/bulk/${kind}`, { messageIds: [ids].flat(), ...body });
  return {
    daemon,
    api,
    account,
    accountId: account.id,
    inbox,
    archive,
    ids: messages.length > 0 ? await add(messages) : [],
    add,
    tag: (ids, ...keywords) => command("keywords", ids, { add: keywords }),
    untag: (ids, ...keywords) => command("keywords", ids, { remove: keywords }),
    move: (ids, toMailboxId) => command("move", ids, { toMailboxId }),
    destroy: (ids) => command("destroy", ids, {}),
  };
}

/** One daemon for the enclosing block, and a maker of `localScene`s on it. Each test leaves it as it found it. */
export function localScenes() {
  let daemon;
  let defaults;
  beforeAll(async () => {
    daemon = await startTestDaemon();
    defaults = await daemon.api.get("/settings");
  });
  afterEach(async () => {
    await daemon.api.patch("/settings", defaults);
    for (const { id } of (await daemon.api.get("/accounts")).items) await daemon.api.delete(`/accounts/${id}`);
  });
  afterAll(() => daemon.stop());
  return (messages) => localScene(daemon, messages);
}
