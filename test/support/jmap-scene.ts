import { afterAll, afterEach, beforeAll } from "vitest";
import { startCyrus } from "../lab/cyrus.ts";
import { startJmapFront } from "../lab/jmap-front.ts";
import { mail } from "../lab/mail.ts";
import { otherClient } from "../lab/other-client.ts";
import { startProxy } from "../lab/proxy.ts";
import { serverView } from "../providers/server-view.ts";
import { addAccount } from "./account.ts";
import { startTestDaemon } from "./daemon.ts";

export function jmapAccount({ username, password }, port, fields = {}) {
  const sessionUrl = `http://127.0.0.1:${port}/.well-known/jmap`;
  return { email: username, provider: { kind: "jmap", sessionUrl, auth: { username, password }, ...fields } };
}

/** The lab proxy, with rules that match JMAP methods in place of lines. */
export async function jmapNetwork(httpPort, options) {
  const front = await startJmapFront(httpPort, options);
  const proxy = await startProxy(front.port);
  return { ...proxy, ...front, port: proxy.port, stop: () => Promise.all([proxy.stop(), front.stop()]) };
}

/** As `imapScenes`, on one Cyrus over JMAP. Its other client speaks IMAP. */
export function jmapScenes(cyrusOptions = {}) {
  let cyrus;
  let daemon;
  const cleanUps = [];
  beforeAll(async () => {
    [cyrus, daemon] = await Promise.all([startCyrus(cyrusOptions), startTestDaemon()]);
  });
  afterEach(() => Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp())));
  afterAll(() => Promise.all([daemon.stop(), cyrus.stop()]));

  return async (folders = {}, { prepare = async () => {}, fields = {}, push, token, add = true } = {}) => {
    const user = await cyrus.addUser();
    const other = otherClient(cyrus, user);
    for (const [folder, messages] of Object.entries(folders)) {
      if (!["INBOX", "Trash", "Archive"].includes(folder)) await other.createFolder(folder);
      for (const message of messages)
        await other.append(folder, typeof message === "string" ? mail({ subject: message }) : message);
    }
    const network = await jmapNetwork(cyrus.httpPort, { push, bearer: token && { token, ...user } });
    await prepare({ user, other, network });
    const { api } = daemon;
    const newAccount = { ...jmapAccount(user, network.port, token && { auth: { token } }), ...fields };
    const account = add ? await addAccount(api, newAccount) : undefined;
    cleanUps.push(async () => {
      for (const { id } of (await api.get("/accounts")).items) await api.request("DELETE", `/accounts/${id}`);
      await network.stop();
    });
    const pathOf = async (subject) => `${account.path}/messages/${(await account.message(subject)).id}`;
    return {
      daemon,
      cyrus,
      api,
      user,
      other,
      network,
      newAccount,
      account,
      pathOf,
      idOf: async (name) => (await account.mailbox(name)).id,
      onServer: async () => (await serverView(other).read()).messages,
      subjects: async () => (await account.messages()).map(({ subject }) => subject).sort(),
      /** Sends a command for one message, and gives its settlement. */
      on: async (subject, kind, body = {}) => account.settled(await api.post(`${await pathOf(subject)}/${kind}`, body)),
      calls: (method) => network.exchanges.filter((exchange) => exchange.method === method),
    };
  };
}
