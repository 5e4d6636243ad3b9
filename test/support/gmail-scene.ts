import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { startGmail } from "../lab/gmail/server.ts";
import { GMAIL_ROLES, gmailWebClient } from "../lab/gmail/web-client.ts";
import { mail } from "../lab/mail.ts";
import { startProxy } from "../lab/proxy.ts";
import { daemonView, serverView } from "../providers/server-view.ts";
import { addAccount, imapAccount } from "./account.ts";
import { startTestDaemon } from "./daemon.ts";

/**
 * One simulated Gmail and one daemon for the enclosing block. The function that it returns makes an account with the
 * labels Work and Büro/Reisen, from the labels that each subject is to have.
 */
export function gmailScenes() {
  let server;
  let daemon;
  const cleanUps = [];
  beforeAll(async () => {
    [server, daemon] = await Promise.all([startGmail(), startTestDaemon()]);
  });
  afterEach(() => Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp())));
  afterAll(() => Promise.all([daemon.stop(), server.stop()]));

  return async (messages = {}, { prepare = () => {}, sync, smtp, wait = true } = {}) => {
    const user = server.addUser();
    const gmail = user.account;
    const web = serverView(gmailWebClient(gmail), { roles: GMAIL_ROLES });
    for (const label of ["Work", "Büro", "Büro/Reisen"]) gmail.create(label);
    for (const [subject, labels] of Object.entries(messages)) {
      const raw = mail({ subject });
      for (const label of labels) await web.append(label, raw);
    }
    const network = await startProxy(server.imapPort);
    await prepare({ gmail, web });
    const { api } = daemon;
    const account = await addAccount(api, { ...imapAccount(user, network.port, { smtp }), sync }, { wait });
    cleanUps.push(() => api.request("DELETE", account.path).then(network.stop));
    const foldersIn = ({ messages }) =>
      Object.fromEntries(Object.entries(messages).map(([subject, { folders }]) => [subject, folders]));
    const shown = async () => foldersIn(await daemonView(account));
    const pathOf = async (subject) => `${account.path}/messages/${(await account.message(subject)).id}`;
    return {
      ...{ daemon, api, gmail, web, network, account, shown, pathOf },
      idOf: async (name) => (await account.mailbox(name)).id,
      /** Posts a command for one message. */
      post: async (subject, kind, body = {}) => api.post(`${await pathOf(subject)}/${kind}`, body),
      /** Gmail comes to hold just these subjects under these labels, and the daemon to show the same. */
      async expectEverywhere(expected) {
        await expect.poll(async () => foldersIn(await web.read())).toEqual(expected);
        await account.sync();
        expect([await shown(), gmail.messages.size]).toEqual([expected, Object.keys(expected).length]);
      },
    };
  };
}
