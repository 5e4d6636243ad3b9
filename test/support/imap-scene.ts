import { afterAll, afterEach, beforeAll } from "vitest";
import { startDialect } from "../lab/dialect.ts";
import { startDovecot } from "../lab/dovecot.ts";
import { mail } from "../lab/mail.ts";
import { otherClient } from "../lab/other-client.ts";
import { startProxy } from "../lab/proxy.ts";
import { serverView } from "../providers/server-view.ts";
import { addAccount, imapAccount } from "./account.ts";
import { startTestDaemon } from "./daemon.ts";

/**
 * One Dovecot and one daemon for the enclosing block. The function that it returns makes a synced account behind a
 * proxy, from the subjects (or raw messages) that each folder is to hold. A `dialect` is one for `startDialect`.
 */
export function imapScenes(dovecotOptions = {}) {
  let dovecot;
  let daemon;
  const cleanUps = [];
  beforeAll(async () => {
    [dovecot, daemon] = await Promise.all([startDovecot(dovecotOptions), startTestDaemon()]);
  });
  afterEach(() => Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp())));
  afterAll(() => Promise.all([daemon.stop(), dovecot.stop()]));

  return async (folders = {}, { prepare = async () => {}, fields = {}, wait = true, dialect } = {}) => {
    const user = dovecot.addUser();
    const other = otherClient(dovecot, user);
    for (const [folder, messages] of Object.entries(folders)) {
      if (!["INBOX", "Trash", "Archive"].includes(folder)) await other.createFolder(folder);
      for (const message of messages)
        await other.append(folder, typeof message === "string" ? mail({ subject: message }) : message);
    }
    const front = dialect && (await startDialect(dovecot.imapPort, dialect));
    const network = await startProxy(front?.port ?? dovecot.imapPort);
    await prepare({ user, other, network });
    const { api } = daemon;
    const account = await addAccount(api, { ...imapAccount(user, network.port), ...fields }, { wait });
    cleanUps.push(() => api.request("DELETE", account.path).then(network.stop).then(front?.stop));
    const pathOf = async (subject) => `${account.path}/messages/${(await account.message(subject)).id}`;
    return {
      daemon,
      dovecot,
      api,
      user,
      other,
      network,
      account,
      pathOf,
      idOf: async (name) => (await account.mailbox(name)).id,
      /** For each subject, its folders and keywords on the server. */
      onServer: async () => (await serverView(other).read()).messages,
      /** Sends a command for one message, and gives the reply whatever its status. */
      send: async (subject, kind, body = {}) => api.request("POST", `${await pathOf(subject)}/${kind}`, { body }),
      async goOffline() {
        network.refuse(true);
        await account.reach("offline");
      },
      async goOnline() {
        network.refuse(false);
        await account.sync();
      },
    };
  };
}
