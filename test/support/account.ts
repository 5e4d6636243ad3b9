import { randomUUID } from "node:crypto";
import { expect } from "vitest";

export function imapAccount({ username, password }, port, fields = {}) {
  const imap = { host: "127.0.0.1", port, security: "none" };
  return { email: `${username}@lab.test`, provider: { kind: "imap", imap, auth: { username, password }, ...fields } };
}

export function localAccount() {
  return { email: `${randomUUID()}@lab.test`, provider: { kind: "local" } };
}

/** Adds the account and, by default, waits until it is idle. */
export async function addAccount(api, newAccount, { wait = true } = {}) {
  const account = accountHandle(api, (await api.post("/accounts", newAccount)).id);
  if (wait) await account.reach("idle");
  return account;
}

/** Short ways to ask about one account. Mailboxes go by name or role, and messages by subject. */
export function accountHandle(api, id) {
  const path = `/accounts/${id}`;
  const mailboxes = async () => (await api.get(`${path}/mailboxes`)).items;
  const mailbox = async (name) => {
    const found = (await mailboxes()).find((candidate) => candidate.name === name || candidate.role === name);
    if (!found) throw new Error(`There is no mailbox ${name}`);
    return found;
  };
  const messages = (query) => api.all(`${path}/messages`, query);
  const status = async () => (await api.get(path)).status;
  const settled = async ({ clientMutationId }) => {
    const read = () => api.get(`${path}/mutations/${encodeURIComponent(clientMutationId)}`);
    await expect.poll(async () => (await read()).status).not.toBe("pending");
    return read();
  };
  return {
    id,
    path,
    mailboxes,
    mailbox,
    messages,
    status,
    /** Waits for a mutation's settlement, and gives it. */
    settled,
    message: async (subject) => (await messages()).find((message) => message.subject === subject),
    reach: (state) => expect.poll(async () => (await status()).state, { timeout: 100_000 }).toBe(state),
    sync: () => api.post(`${path}/sync`),
    /** Posts a command below the account's path and gives its settlement. */
    command: async (subpath, body) => settled(await api.post(`${path}${subpath}`, body)),
    /** Appends one message and gives its id once that has settled. */
    async append(mailboxName, raw, query = {}) {
      const target = `${path}/mailboxes/${(await mailbox(mailboxName)).id}/messages`;
      const { status, body } = await api.request("POST", target, {
        body: raw,
        query,
        headers: { "content-type": "message/rfc822" },
      });
      expect(status, JSON.stringify(body)).toBe(202);
      expect(await settled(body)).toMatchObject({ status: "confirmed" });
      return body.entityId;
    },
  };
}
