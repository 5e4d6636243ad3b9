// Every server that the provider suite and the convergence test run against.
//
// `start()` gives `{labels, pushPattern, newUser, stop}`:
// - `labels`: whether a message in several mailboxes is one copy.
// - `exclusiveTrash`, if set: mail in Trash is in no other mailbox.
// - `pushPattern`: matches a line with which the daemon changes mail, for the proxy to cut at.
// - `newUser()` gives `{newAccount, server, network}`: the body for POST /accounts, a `serverView` of the account for
//   another client, and the lab proxy through which the daemon reaches it.

import { startCyrus } from "../lab/cyrus.ts";
import { CONDSTORE_ONLY, PLAIN_IMAP4REV1, startDovecot } from "../lab/dovecot.ts";
import { startGmail } from "../lab/gmail/server.ts";
import { GMAIL_ROLES, gmailWebClient } from "../lab/gmail/web-client.ts";
import { otherClient } from "../lab/other-client.ts";
import { startProxy } from "../lab/proxy.ts";
import { imapAccount } from "../support/account.ts";
import { jmapAccount, jmapNetwork } from "../support/jmap-scene.ts";
import { serverView } from "./server-view.ts";

const IMAP_PUSH = /^\S+ (UID (STORE|COPY|MOVE|EXPUNGE)|CREATE|RENAME|DELETE) /;
const JMAP_PUSH = /\/(set|import)$/;

function dovecot(name, options, layout) {
  const start = async () => {
    const server = await startDovecot(options);
    return {
      labels: false,
      pushPattern: IMAP_PUSH,
      async newUser() {
        const user = server.addUser();
        const network = await startProxy(server.imapPort);
        return {
          newAccount: imapAccount(user, network.port),
          server: serverView(otherClient(server, user), layout),
          network,
        };
      },
      stop: server.stop,
    };
  };
  return { name, start };
}

function cyrus(protocol) {
  const start = async () => {
    const server = await startCyrus();
    const isJmap = protocol === "JMAP";
    return {
      labels: isJmap,
      pushPattern: isJmap ? JMAP_PUSH : IMAP_PUSH,
      async newUser() {
        const user = await server.addUser();
        const network = await (isJmap ? jmapNetwork(server.httpPort) : startProxy(server.imapPort));
        return {
          newAccount: { ...(isJmap ? jmapAccount : imapAccount)(user, network.port), email: user.username },
          server: { ...serverView(otherClient(server, user)), renumber: null },
          network,
        };
      },
      stop: server.stop,
    };
  };
  return { name: `Cyrus ${protocol}`, start, isSlow: true };
}

async function simulatedGmail() {
  const server = await startGmail();
  return {
    labels: true,
    exclusiveTrash: true,
    pushPattern: IMAP_PUSH,
    async newUser() {
      const user = server.addUser();
      const network = await startProxy(server.imapPort);
      const view = serverView(gmailWebClient(user.account), { roles: GMAIL_ROLES });
      return { newAccount: imapAccount(user, network.port), server: view, network };
    },
    stop: server.stop,
  };
}

const GERMAN = { sent: "Gesendet", drafts: "Entwürfe", trash: "Papierkorb", junk: "Spam", archive: "Archiv" };

export const BACKENDS = [
  dovecot("Dovecot", {}),
  dovecot("Dovecot with CONDSTORE alone", { capabilities: CONDSTORE_ONLY }),
  dovecot("Dovecot as plain IMAP4rev1", { capabilities: PLAIN_IMAP4REV1 }),
  dovecot("Dovecot with a prefix and German folders", { layout: "prefixed" }, { prefix: "INBOX.", roles: GERMAN }),
  cyrus("IMAP"),
  cyrus("JMAP"),
  { name: "the Gmail simulation", start: simulatedGmail },
];
