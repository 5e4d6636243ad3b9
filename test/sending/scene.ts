import { afterAll, afterEach, beforeAll, expect, onTestFinished, vi } from "vitest";
import { labNetwork } from "../lab/network.ts";
import { otherClient } from "../lab/other-client.ts";
import { startProxy } from "../lab/proxy.ts";
import { daemonView, serverView } from "../providers/server-view.ts";
import { addAccount } from "../support/account.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { startPostOffice } from "../support/post-office.ts";

export const KIM = { email: "kim@example.org" };
export const LEE = { email: "lee@example.net" };
export const IN_SENT = { folders: ["sent"], keywords: ["$seen"] };
export const IN_DRAFTS = { folders: ["drafts"], keywords: ["$draft", "$seen"] };

export const inInbox = (...keywords) => ({ folders: ["inbox"], keywords });
export const letter = (subject, fields = {}) => ({ to: [KIM], subject, text: `Text of ${subject}`, ...fields });
export const inSeconds = (seconds) => new Date(Date.now() + seconds * 1000).toISOString();

/** With this thread's clock ahead of the store's, each pause between a send's tries or searches is already over. */
export function skipPauses() {
  const now = Date.now;
  onTestFinished(vi.spyOn(Date, "now").mockImplementation(() => now() + 7_200_000).mockRestore);
}

/** One post office and daemon for the enclosing block. The function that it returns makes an account behind proxies. */
export function sendingScenes(dovecotOptions = {}) {
  const network = labNetwork();
  const cleanUps = [];
  let office;
  let daemon;
  beforeAll(async () => {
    [office, daemon] = await Promise.all([startPostOffice(dovecotOptions), startTestDaemon({ network })]);
  });
  afterEach(async () => {
    await Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp()));
    Object.assign(office.relay, { arrived: [], onRecipient: undefined, onMessage: undefined });
  });
  afterAll(() => Promise.all([daemon.stop(), office.stop()]));

  return async (prepare = async () => {}) => {
    const { dovecot, relay } = office;
    const { api } = daemon;
    const user = dovecot.addUser();
    const other = otherClient(dovecot, user);
    await prepare(other, user);
    const [imap, smtp] = [await startProxy(dovecot.imapPort), await startProxy(dovecot.submissionPort)];
    const settings = office.account(user, { imapPort: imap.port, smtpPort: smtp.port });
    const account = await addAccount(api, settings);
    const { path } = account;
    cleanUps.push(() => api.request("DELETE", path).then(() => Promise.all([imap.stop(), smtp.stop()])));
    const onServer = async () => (await serverView(other).read()).messages;
    const mutationPath = ({ clientMutationId }) => `${path}/mutations/${clientMutationId}`;
    const read = (id) => api.get(`${path}/messages/${id}`);
    return {
      ...{ daemon, api, network, dovecot, relay, user, other, imap, smtp, account, path, onServer, read },
      email: settings.email,
      arrival: office.arrival,
      mutationPath,
      send: (body) => account.command("/send", body),
      save: (body) => account.command("/drafts", body),
      edit: async (id, body) => account.settled(await api.put(`${path}/drafts/${id}`, body)),
      retry: async (mutation) => account.settled(await api.post(`${mutationPath(mutation)}/retry`)),
      reviewed: async (draftId) => ({ draftId, bodyToken: (await read(draftId)).bodyToken }),
      /** The status and error code of a request below the account's path. */
      async refusal(method, subpath, body, client = api) {
        const reply = await client.request(method, `${path}${subpath}`, { body });
        return `${reply.status} ${reply.body.code}`;
      },
      /** The server comes to hold just this, by subject. The daemon then shows the same, and counts it right. */
      async expectEverywhere(messages) {
        await expect.poll(onServer, { interval: 100 }).toEqual(messages);
        await account.sync();
        await expect.poll(async () => (await daemonView(account)).messages).toEqual(messages);
        const counted = (await account.mailboxes()).reduce((sum, { totalMessages }) => sum + totalMessages, 0);
        expect(counted).toBe(Object.values(messages).flatMap(({ folders }) => folders).length);
      },
    };
  };
}
