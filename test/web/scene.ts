import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { mail } from "../lab/mail.ts";
import { labNetwork } from "../lab/network.ts";
import { otherClient } from "../lab/other-client.ts";
import { startProxy } from "../lab/proxy.ts";
import { serverView } from "../providers/server-view.ts";
import { addAccount } from "../support/account.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { startPostOffice } from "../support/post-office.ts";
import { browserPages } from "./browser.ts";

/**
 * Chromium, the daemon and Dovecot for the enclosing block. The function that it returns opens the app on one account
 * whose inbox holds these messages, newest first: subjects, or the fields of `mail`.
 */
export function webScenes() {
  const network = labNetwork();
  const cleanUps = [];
  let office;
  let daemon;
  beforeAll(async () => {
    [office, daemon] = await Promise.all([startPostOffice(), startTestDaemon({ network })]);
  });
  afterEach(() => Promise.all(cleanUps.splice(0).map((cleanUp) => cleanUp())));
  afterAll(() => Promise.all([daemon.stop(), office.stop()]));
  const openApp = browserPages();

  return async (inbox, pageOptions = {}) => {
    const user = office.dovecot.addUser();
    const other = otherClient(office.dovecot, user);
    for (const [index, message] of inbox.entries()) {
      const { folder = "INBOX", flags = [], ...fields } = typeof message === "string" ? { subject: message } : message;
      const date = new Date(Date.now() - (index + 1) * 60_000);
      await other.append(
        folder,
        mail({ from: "Ann Lee <ann@example.org>", to: `${user.username}@lab.test`, date, ...fields }),
        flags,
        date,
      );
    }
    const [imap, smtp] = await Promise.all([
      startProxy(office.dovecot.imapPort),
      startProxy(office.dovecot.submissionPort),
    ]);
    const account = await addAccount(daemon.api, office.account(user, { imapPort: imap.port, smtpPort: smtp.port }));
    cleanUps.push(() => daemon.api.request("DELETE", account.path).then(() => Promise.all([imap.stop(), smtp.stop()])));
    const page = await openApp(daemon, "/", pageOptions);
    await page.getByRole("heading", { name: "Inbox" }).waitFor();
    const view = serverView(other);
    return {
      ...actionsOn(page),
      ...{ page, daemon, office, network, user, other, account, imap, smtp },
      /** Waits until the server has these folders and keywords, by subject. */
      expectOnServer: (wanted) =>
        expect.poll(async () => (await view.read()).messages, { interval: 150 }).toMatchObject(wanted),
    };
  };
}

export function actionsOn(page) {
  const row = (subject) =>
    page.getByRole("list", { name: "Conversations" }).getByRole("link").filter({ hasText: subject });
  const reader = page.getByRole("region", { name: "Reading pane" });
  return {
    row,
    reader,
    button: (name) => page.getByRole("button", { name, exact: true }),
    see: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
    expectRows: (subjects) => expect.poll(() => page.locator(".row-subject").allTextContents()).toEqual(subjects),
    expectOpen: (subject) => reader.getByRole("heading", { name: subject }).waitFor(),
    async open(subject) {
      await row(subject).click();
      await reader.locator(".message-body").last().waitFor({ state: "attached" });
    },
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
  };
}
