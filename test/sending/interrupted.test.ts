// Every step has an account of its own, so that all are interrupted side by side, and one SIGKILL meets each at its step.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { startDaemonProcess } from "../lab/daemon-process.ts";
import { startDovecot } from "../lab/dovecot.ts";
import { otherClient } from "../lab/other-client.ts";
import { startProxy } from "../lab/proxy.ts";
import { daemonView, serverView } from "../providers/server-view.ts";
import { addAccount, imapAccount } from "../support/account.ts";
import { apiClient } from "../support/api.ts";
import { startPostOffice } from "../support/post-office.ts";
import { IN_DRAFTS, IN_SENT, KIM, LEE, letter } from "./scene.ts";

const GONE = { status: "confirmed", arrivals: 1 };
const around = (name, protocol, pattern) =>
  ["Before", "After"].map((side) => ({
    name: `${side.toLowerCase()} ${name}`,
    protocol,
    rule: `cut${side}`,
    pattern,
    ...GONE,
  }));
const [BEFORE_DOT, AFTER_DOT] = around("the final dot", "smtp", /^\.$/);

const STEPS = [
  ...around("EHLO", "smtp", /^EHLO /),
  ...around("AUTH", "smtp", /^AUTH /),
  ...around("MAIL", "smtp", /^MAIL FROM/),
  ...around("the first RCPT", "smtp", /^RCPT TO:<kim/),
  ...around("the second RCPT", "smtp", /^RCPT TO:<lee/),
  ...around("DATA", "smtp", /^DATA$/),
  // The daemon writes a short message and its dot before it can learn of a cut, so it may not know that it was in time.
  { name: "in the text", protocol: "smtp", rule: "cutBefore", pattern: /^Text of/ },
  { ...BEFORE_DOT, status: "uncertain", arrivals: 0 },
  { ...AFTER_DOT, status: "uncertain", arrivals: 1 },
  { ...AFTER_DOT, name: "after the final dot, on a server that files its own copy", filesCopy: true },
  ...around("the look at Sent", "imap", /^\w+ LIST /),
  ...around("APPEND", "imap", /^\w+ APPEND "?Sent/),
  { name: "in the Sent copy's text", protocol: "imap", rule: "cutBefore", pattern: /^Text of/, ...GONE },
  ...around("the end of the Sent copy", "imap", /^last line/),
  ...around("marking the draft as deleted", "imap", /^\w+ UID STORE .*Deleted/),
  ...around("expunging the draft", "imap", /^\w+ UID EXPUNGE /),
];

const dataDir = mkdtempSync(join(tmpdir(), "letterd-test-"));
const proxies = [];
const ownCopies = new Map();
let office, daemon, api;

beforeAll(async () => {
  [office, daemon] = await Promise.all([startPostOffice(), startDaemonProcess(dataDir)]);
  api = apiClient(() => daemon.url, daemon.adminToken);
  office.relay.onMessage = ({ parsed, raw }) => ownCopies.get(parsed.subject)?.append("Sent", raw, ["\\Seen"]);
});
afterAll(async () => {
  await daemon.kill();
  await Promise.all([office.stop(), ...proxies.map((proxy) => proxy.stop())]);
  rmSync(dataDir, { recursive: true, force: true });
});

/** The far proxy cuts. Stalling the near one at that moment keeps the daemon from hearing of it. */
async function line(port) {
  const far = await startProxy(port);
  const near = await startProxy(far.port);
  proxies.push(far, near);
  return { far, near };
}

async function sendUpTo(step, subject, holds) {
  const { dovecot } = office;
  const user = dovecot.addUser();
  const other = otherClient(dovecot, user);
  const lines = { imap: await line(dovecot.imapPort), smtp: await line(dovecot.submissionPort) };
  const ports = { imapPort: lines.imap.near.port, smtpPort: lines.smtp.near.port };
  const account = await addAccount(api, office.account(user, ports));
  const text = `Text of ${subject}\nlast line`;
  const { entityId: draftId } = await account.command("/drafts", letter(subject, { cc: [LEE], text }));
  const { bodyToken } = await api.get(`${account.path}/messages/${draftId}`);
  if (step.filesCopy) ownCopies.set(subject, other);
  const { far, near } = lines[step.protocol];
  const reached = far[step.rule](step.pattern).then(() => holds && near.stall());
  const mutation = await api.post(`${account.path}/send`, { draftId, bodyToken });
  await reached;
  return { account, other, mutation, subject, draftId };
}

describe.each([
  ["a cut", false],
  ["SIGKILL", true],
])("%s", (fault, kills) => {
  let sends;
  // Polling is allowed only within a test, which `beforeAll` is not.
  beforeEach(async () => {
    if (sends) return;
    sends = [];
    sends = await Promise.all(STEPS.map((step, index) => sendUpTo(step, `${fault} ${index}`, kills)));
    if (!kills) return;
    await daemon.kill();
    daemon = await startDaemonProcess(dataDir);
  });

  test.for(STEPS.map((step, index) => [step.name, step, index]))("%s", async ([, step, index]) => {
    const { account, other, mutation, subject, draftId } = sends[index];
    const { status, entityId } = await account.settled(mutation);
    const expected = { [subject]: status === "confirmed" ? IN_SENT : IN_DRAFTS };
    await expect.poll(async () => (await serverView(other).read()).messages, { interval: 100 }).toEqual(expected);
    await account.sync();
    expect((await daemonView(account)).messages).toEqual(expected);
    expect([entityId, (await account.message(subject)).id]).toEqual([draftId, draftId]);

    const arrived = office.relay.withSubject(subject);
    const allowed = step.status ? [step] : [GONE, { status: "uncertain", arrivals: 0 }];
    expect(allowed).toContainEqual(expect.objectContaining({ status, arrivals: arrived.length }));
    for (const { to, parsed } of arrived) {
      expect([to, parsed.text.trim()]).toEqual([[KIM.email, LEE.email], `Text of ${subject}\nlast line`]);
    }
    await api.delete(account.path);
  });
});

test("a submission server that loses its own relay after the dot does not make the message go twice", async () => {
  const behind = await startProxy(office.relay.port);
  proxies.push(behind);
  const dovecot = await startDovecot({ submissionRelayPort: behind.port });
  onTestFinished(dovecot.stop);
  const smtp = { host: "127.0.0.1", port: dovecot.submissionPort, security: "none" };
  const account = await addAccount(api, imapAccount(dovecot.addUser(), dovecot.imapPort, { smtp }));
  behind.cutAfter(/^\.$/);
  const { status } = await account.command("/send", letter("Relayed"));
  expect([status, office.relay.withSubject("Relayed").length]).toEqual(["uncertain", 1]);
});
