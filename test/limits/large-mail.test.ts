// Large buffers are handed from thread to thread, so a path that used one twice would find it empty.
import { randomBytes } from "node:crypto";
import { expect, onTestFinished, test } from "vitest";
import { parseMessage } from "../../dist/mime/parse.js";
import { mail } from "../lab/mail.ts";
import { otherClient } from "../lab/other-client.ts";
import { addAccount } from "../support/account.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { startPostOffice } from "../support/post-office.ts";

test("a large file is downloaded by several callers at once, forwarded from a draft, and arrives whole", async () => {
  const [daemon, office] = await Promise.all([startTestDaemon(), startPostOffice()]);
  onTestFinished(() => Promise.all([daemon.stop(), office.stop()]));
  const { api } = daemon;
  const user = office.dovecot.addUser();
  const content = randomBytes(4.3e6);
  const raw = mail({ subject: "Scan", attachments: [{ filename: "scan.pdf", content }] });
  await otherClient(office.dovecot, user).append("INBOX", raw);
  const account = await addAccount(api, office.account(user));
  const messageId = (await account.message("Scan")).id;
  const path = `${account.path}/messages/${messageId}`;
  const attachmentId = (await api.get(path)).attachments[0].id;

  const file = `${path}/attachments/${attachmentId}`;
  const [first, second, whole] = await Promise.all([api.get(file), api.get(file), api.get(`${path}/raw`)]);
  expect([content.equals(first), content.equals(second), raw.equals(whole)]).toEqual([true, true, true]);

  const letter = { to: [{ email: "kim@example.org" }], subject: "Again", attachments: [{ messageId, attachmentId }] };
  const { entityId: draftId } = await account.command("/drafts", letter);
  const { bodyToken } = await api.get(`${account.path}/messages/${draftId}`);
  expect((await account.command("/send", { draftId, bodyToken })).status).toBe("confirmed");
  expect(content.equals((await office.arrival("Again")).parsed.attachments[0].content)).toBe(true);
});

test.each([61, 73, 76])("a long part in base64 lines of %i characters is decoded whole", async (width) => {
  const content = randomBytes(200_000);
  const lines = content.toString("base64").replace(new RegExp(`.{${width}}`, "g"), "$&\r\n");
  const raw = Buffer.from(`Content-Type: application/pdf\r\nContent-Transfer-Encoding: base64\r\n\r\n${lines}`);
  expect(content.equals((await parseMessage(raw)).attachments[0].content)).toBe(true);
});
