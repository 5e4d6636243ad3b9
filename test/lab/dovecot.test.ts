import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { ImapFlow } from "imapflow";
import { createTransport } from "nodemailer";
import { SMTPServer } from "smtp-server";
import { describe, expect, onTestFinished, test } from "vitest";
import { CONDSTORE_ONLY, PLAIN_IMAP4REV1, startDovecot } from "./dovecot.ts";
import { mail } from "./mail.ts";
import { otherClient } from "./other-client.ts";

async function lab(options = {}) {
  const dovecot = await startDovecot(options);
  onTestFinished(dovecot.stop);
  const user = dovecot.addUser();
  return { dovecot, user, other: otherClient(dovecot, user) };
}

async function logIn(port, user, options = {}) {
  const auth = { user: user.username, pass: user.password };
  const imap = new ImapFlow({ host: "127.0.0.1", port, secure: false, auth, logger: false, ...options });
  imap.on("error", () => imap.close());
  onTestFinished(() => imap.close());
  await imap.connect();
  return imap;
}

describe.each([
  ["full", undefined],
  ["CONDSTORE only", CONDSTORE_ONLY],
  ["plain IMAP4rev1", PLAIN_IMAP4REV1],
])("Dovecot, %s", (_name, capabilities) => {
  test("advertises what was asked for", async () => {
    const { dovecot, user } = await lab({ capabilities });
    const imap = await logIn(dovecot.imapPort, user);
    for (const name of ["QRESYNC", "CONDSTORE", "MOVE", "IDLE"]) {
      expect(imap.capabilities.has(name), name).toBe(capabilities?.includes(name) ?? true);
    }
  });

  test("the other client changes only the mail that it names", async () => {
    const { other } = await lab({ capabilities });
    for (const subject of ["marked", "moved", "gone", "Grüße"]) await other.append("INBOX", mail({ subject }));
    await other.markDeleted("INBOX", "marked");
    await other.createFolder("Old");
    await other.move("INBOX", "moved", "Old");
    await other.expunge("INBOX", "gone");
    await other.addFlags("INBOX", "Grüße", ["\\Seen", "work"]);
    await other.copy("INBOX", "Grüße", "Old");
    await other.removeFlags("INBOX", "Grüße", ["\\Seen"]);
    await other.renameFolder("Old", "New");
    await other.createFolder("Brief");
    await other.deleteFolder("Brief");
    await expect(other.expunge("INBOX", "gone")).rejects.toThrow("no message");

    const { INBOX, New, ...rest } = await other.contents();
    expect(INBOX).toEqual([
      { uid: 1, subject: "marked", flags: ["\\Deleted"] },
      { uid: 4, subject: "Grüße", flags: ["work"] },
    ]);
    expect(New).toEqual([
      { uid: 1, subject: "moved", flags: [] },
      { uid: 2, subject: "Grüße", flags: ["\\Seen", "work"] },
    ]);
    expect(rest).toEqual({ Sent: [], Drafts: [], Trash: [], Junk: [], Archive: [] });
  });

  test.each(["INBOX", "Archive"])("renumbering %s keeps its mail, also while it is open", async (folder) => {
    const { dovecot, user, other } = await lab({ capabilities });
    await other.append(folder, mail(), ["\\Seen", "work"]);
    await other.append(folder, mail());
    const before = (await other.contents({ raw: true }))[folder];
    const { uidValidity } = await (await logIn(dovecot.imapPort, user)).mailboxOpen(folder);

    await other.renumber(folder);
    await other.renumber(folder);

    const status = await (await logIn(dovecot.imapPort, user)).status(folder, { uidValidity: true });
    expect(status.uidValidity).toBeGreaterThan(uidValidity);
    const after = (await other.contents({ raw: true }))[folder];
    expect(after).toEqual(before.map((message) => ({ ...message, uid: message.uid + 2 })));
  });
});

test("a changed password holds at once", async () => {
  const { dovecot, user } = await lab();
  await logIn(dovecot.imapPort, user);
  dovecot.setPassword(user.username, 'new: "100%"');
  await logIn(dovecot.imapPort, { ...user, password: 'new: "100%"' });
  await expect(logIn(dovecot.imapPort, user)).rejects.toMatchObject({ authenticationFailed: true });
});

test("TLS and STARTTLS verify against the lab's certificate alone", async () => {
  const { dovecot, user } = await lab({ tls: true });
  const tls = { ca: dovecot.certificate };
  expect((await logIn(dovecot.imapsPort, user, { secure: true, tls })).secureConnection).toBe(true);
  expect((await logIn(dovecot.imapPort, user, { doSTARTTLS: true, tls })).secureConnection).toBe(true);
  await expect(logIn(dovecot.imapsPort, user, { secure: true })).rejects.toThrow(/self.signed/);
});

test("the prefixed layout has German folders with no special use", async () => {
  const { dovecot, user } = await lab({ layout: "prefixed" });
  const folders = await (await logIn(dovecot.imapPort, user)).list();
  expect(folders.map(({ path }) => path)).toContain("INBOX.Entwürfe");
  expect(folders.flatMap(({ flags }) => [...flags])).not.toContain("\\Drafts");
});

test("submission relays mail", async () => {
  const received = [];
  const sink = new SMTPServer({
    authOptional: true,
    disableReverseLookup: true,
    disabledCommands: ["STARTTLS"],
    async onData(stream, _session, done) {
      received.push(Buffer.concat(await stream.toArray()).toString());
      done();
    },
  });
  await once(sink.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void sink.close());
  const { dovecot, user } = await lab({ tls: true, submissionRelayPort: sink.server.address().port });
  for (const port of [dovecot.submissionPort, dovecot.submissionsPort]) {
    await createTransport({
      host: dovecot.host,
      port,
      secure: port === dovecot.submissionsPort,
      tls: { ca: dovecot.certificate },
      auth: { user: user.username, pass: user.password },
    }).sendMail({ from: "a@lab.test", to: "b@lab.test", subject: "Relayed" });
  }
  expect(received).toEqual(Array(2).fill(expect.stringContaining("Subject: Relayed")));
});

test("OAuth tokens are checked at the introspection URL", async () => {
  const issuer = createServer(async (request, response) => {
    const token = new URLSearchParams((await request.toArray()).join("")).get("token");
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ active: token === "good", username: "holder" }));
  });
  await once(issuer.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void issuer.close());
  const { dovecot } = await lab({ oauthUrl: `http://127.0.0.1:${issuer.address().port}/` });
  const user = dovecot.addUser("holder");
  const withToken = (accessToken) => logIn(dovecot.imapPort, user, { auth: { user: "holder", accessToken } });
  expect((await withToken("good")).usable).toBe(true);
  await expect(withToken("bad")).rejects.toMatchObject({ authenticationFailed: true });
});

test("stopping closes every connection and leaves no files", async () => {
  const { dovecot, user } = await lab();
  const imap = await logIn(dovecot.imapPort, user);
  await dovecot.stop();
  await expect.poll(() => imap.usable).toBe(false);
  expect(existsSync(user.maildir)).toBe(false);
});
