import { afterAll, beforeAll, expect } from "vitest";
import { mail } from "../lab/mail.ts";
import { addAccount, localAccount } from "../support/account.ts";
import { startTestDaemon } from "../support/daemon.ts";

/** One daemon for the file. Its fields are there once the tests run. */
export function sharedDaemon() {
  const daemon = {};
  beforeAll(async () => void Object.assign(daemon, await startTestDaemon()));
  afterAll(() => daemon.stop());
  return daemon;
}

/** A local account with these further folders, and ways to fill and search it. */
export async function addLibrary(api, folders = [], fields = {}) {
  const account = await addAccount(api, { ...localAccount(), ...fields });
  for (const name of folders) await account.command("/mailboxes", { name });
  const boxes = Object.fromEntries((await account.mailboxes()).map(({ id, name, role }) => [role ?? name, id]));
  return {
    ...account,
    boxes,
    /** Stores letters: the fields of `mail` or `raw`, with `in`, `keywords` and `date`. Gives their ids. */
    async store(...letters) {
      const lines = letters.map(({ in: where = "inbox", keywords, raw, ...fields }) =>
        JSON.stringify({
          base64: (raw ?? mail(fields)).toString("base64"),
          mailboxIds: [where].flat().map((name) => boxes[name]),
          keywords,
          receivedAt: fields.date && new Date(fields.date),
        }),
      );
      const { status, body } = await api.request("POST", `${account.path}/mailboxes/${boxes.inbox}/messages`, {
        body: lines.join("\n"),
        headers: { "content-type": "application/x-ndjson" },
      });
      expect(status, JSON.stringify(body)).toBe(202);
      expect(await account.settled(body)).toMatchObject({ status: "confirmed" });
      return body.messages.map(({ id }) => id);
    },
    /** The subjects of the hits, in order. */
    find: async (q, query = {}) => subjectsOf(await api.all("/search", { accountId: account.id, q, ...query })),
    conversations: (query = {}) => api.all("/conversations", { accountId: account.id, ...query }),
  };
}

export function subjectsOf(rows) {
  return rows.map(({ subject }) => subject);
}
