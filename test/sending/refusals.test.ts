import { expect, test } from "vitest";
import { IN_DRAFTS, IN_SENT, KIM, LEE, letter, sendingScenes } from "./scene.ts";

const scene = sendingScenes();
const saying = (words) => ({ message: expect.stringContaining(words) });

test("a refused message stays as a draft with the server's reason, and goes once when retried", async () => {
  const { relay, send, retry, read, arrival, expectEverywhere } = await scene();
  relay.onMessage = () => "554 Looks like spam";
  const failed = await send(letter("Offer", { bcc: [LEE] }));
  expect(failed).toMatchObject({ status: "failed", error: { code: "provider_error", ...saying("Looks like spam") } });
  await expectEverywhere({ Offer: IN_DRAFTS });
  expect(await read(failed.entityId)).toMatchObject({ bcc: [LEE], body: { text: expect.stringMatching(/^Text of/) } });
  relay.onMessage = undefined;
  expect(await retry(failed)).toMatchObject({ status: "confirmed", entityId: failed.entityId, failures: [] });
  await expectEverywhere({ Offer: IN_SENT });
  expect((await arrival("Offer")).to).toEqual([KIM.email, LEE.email]);
});

test("a refused send can be corrected and sent, after which the old one cannot be retried", async () => {
  const { relay, send, edit, reviewed, refusal, expectEverywhere } = await scene();
  relay.onRecipient = (address) => address === KIM.email && "550 No such user";
  const failed = await send(letter("Wrong"));
  expect(failed).toMatchObject({ status: "failed", failures: [{ target: KIM.email, error: saying("No such user") }] });
  await edit(failed.entityId, letter("Right", { to: [LEE] }));
  expect(await refusal("POST", `/mutations/${failed.clientMutationId}/retry`)).toBe("409 conflict");
  await send(await reviewed(failed.entityId));
  await expectEverywhere({ Right: IN_SENT });
  expect(relay.arrived.map(({ to }) => to)).toEqual([[LEE.email]]);
});

test("the settlement names a refused recipient, and one that is put off is tried again alone", async () => {
  const { relay, send, expectEverywhere } = await scene();
  const answers = { [LEE.email]: ["451 Greylisted"], "nobody@example.org": ["550 No such user"] };
  relay.onRecipient = (address) => answers[address]?.shift();
  const settled = await send(letter("Some", { cc: [LEE, { email: "nobody@example.org" }] }));
  expect(settled).toMatchObject({
    status: "confirmed",
    error: null,
    failures: [{ target: "nobody@example.org", error: saying("No such user") }],
  });
  expect(relay.arrived.map(({ to }) => to)).toEqual([[KIM.email], [LEE.email]]);
  await expectEverywhere({ Some: IN_SENT });
});

test("mail waits while offline and across a restart, and then goes once", async () => {
  const { daemon, api, path, imap, smtp, account, mutationPath, relay, expectEverywhere } = await scene();
  for (const proxy of [imap, smtp]) proxy.refuse(true);
  const queued = await api.post(`${path}/send`, letter("Patient"));
  await expect.poll(async () => (await api.get(mutationPath(queued))).error?.code).toBe("provider_unavailable");
  await daemon.restart();
  smtp.refuse(false);
  expect(await account.settled(queued)).toMatchObject({ status: "confirmed", error: null });
  expect((await account.message("Patient")).mailboxIds).toEqual([(await account.mailbox("sent")).id]);
  imap.refuse(false);
  await account.sync();
  await expectEverywhere({ Patient: IN_SENT });
  expect(relay.arrived).toHaveLength(1);
});

test("a stop waits for the answer to a message that has been released", async () => {
  const { daemon, api, path, account, relay, refusal } = await scene();
  const answer = {};
  const reached = new Promise((resolve) => {
    relay.onMessage = () => new Promise((give) => resolve(Object.assign(answer, { give })));
  });
  const queued = await api.post(`${path}/send`, letter("Slow"));
  await reached;
  expect(await refusal("POST", `/mutations/${queued.clientMutationId}/cancel`)).toBe("409 conflict");
  const restarted = daemon.restart();
  await expect.poll(() => api.get("/health").catch(() => "down")).toBe("down");
  answer.give();
  await restarted;
  expect([(await account.settled(queued)).status, relay.arrived.length]).toEqual(["confirmed", 1]);
});

test("a cancel wins until the final dot", async () => {
  const { api, path, relay, smtp, mutationPath, expectEverywhere } = await scene();
  const reached = new Promise((resolve) => {
    relay.onRecipient = () => new Promise((accept) => resolve(accept));
  });
  const queued = await api.post(`${path}/send`, letter("Oops"));
  const accept = await reached;
  expect((await api.post(`${mutationPath(queued)}/cancel`)).status).toBe("cancelled");
  accept();
  await expect.poll(smtp.connections).toBe(0);
  await expectEverywhere({ Oops: IN_DRAFTS });
  expect(smtp.sent()).not.toContain(".");
  expect(relay.arrived).toEqual([]);
});

test("a rejected password fails all that is due without a login for each, and keeps it", async () => {
  const { api, path, dovecot, user, smtp, account, retry } = await scene();
  smtp.refuse(true);
  const subjects = Array.from({ length: 8 }, (_, index) => `Queued ${index}`);
  const queued = await Promise.all(subjects.map((subject) => api.post(`${path}/send`, letter(subject))));
  dovecot.setPassword(user.username, "changed");
  smtp.clearSent();
  smtp.refuse(false);
  for (const mutation of queued)
    expect(await account.settled(mutation)).toMatchObject({
      status: "failed",
      error: { code: "provider_auth_failed" },
    });
  expect(smtp.sent().filter((line) => line.startsWith("AUTH")).length).toBeLessThanOrEqual(3);
  dovecot.setPassword(user.username, user.password);
  expect((await retry(queued[0])).status).toBe("confirmed");
  expect((await account.messages()).map(({ subject }) => subject).sort()).toEqual(subjects);
});

test("an uncertain send goes again only when the user retries it", async () => {
  const { smtp, send, retry, reviewed, refusal, relay, expectEverywhere } = await scene();
  smtp.cutBefore(/^\.$/);
  const uncertain = await send(letter("Maybe"));
  expect(uncertain).toMatchObject({ status: "uncertain", error: saying("may or may not") });
  await expectEverywhere({ Maybe: IN_DRAFTS });
  expect(await refusal("POST", "/send", await reviewed(uncertain.entityId))).toBe("409 conflict");
  expect((await retry(uncertain)).status).toBe("confirmed");
  await expectEverywhere({ Maybe: IN_SENT });
  expect(relay.arrived).toHaveLength(1);
});

test("an uncertain send is confirmed when the server's copy turns up", async () => {
  const { api, smtp, send, other, account, arrival, mutationPath, expectEverywhere } = await scene();
  smtp.cutAfter(/^\.$/);
  const uncertain = await send(letter("Late"));
  await expectEverywhere({ Late: IN_DRAFTS });
  await other.append("Sent", (await arrival("Late")).raw, ["\\Seen"]);
  await account.sync();
  expect(await api.get(mutationPath(uncertain))).toMatchObject({ status: "confirmed", error: null });
  await expectEverywhere({ Late: IN_SENT });
  expect((await account.message("Late")).id).toBe(uncertain.entityId);
});

test.each(["at once", "late"])("there is one Sent copy where the server files its own %s", async (when) => {
  const { relay, send, other, imap, account, arrival, expectEverywhere } = await scene();
  const file = ({ raw }) => other.append("Sent", raw, ["\\Seen"]);
  if (when === "at once") relay.onMessage = file;
  const { entityId } = await send(letter("Twice"));
  if (when === "late") await file(await arrival("Twice"));
  await account.sync();
  await expectEverywhere({ Twice: IN_SENT });
  expect((await account.message("Twice")).id).toBe(entityId);
  expect(imap.sent().some((line) => / APPEND /.test(line))).toBe(when === "late");
});

test("there is one Sent copy where the server gives its own another Message-ID, as Outlook.com does", async () => {
  const { relay, send, other, account, expectEverywhere } = await scene();
  const renamed = "Message-ID: <AM6PR03@outlook.example>\r\nX-Microsoft-Original-Message-ID:\r\n ";
  relay.onMessage = ({ raw }) => other.append("Sent", String(raw).replace(/^Message-ID: /m, renamed), ["\\Seen"]);
  const { entityId } = await send(letter("Renamed"));
  await expectEverywhere({ Renamed: IN_SENT });
  expect((await account.message("Renamed")).id).toBe(entityId);
});

test("a Sent copy that the server refuses does not fail the send, and is stored at the next sync", async () => {
  const { imap, send, account, onServer, relay, expectEverywhere } = await scene();
  imap.answer(/ APPEND /, "NO [OVERQUOTA] Mailbox is full");
  const settled = await send(letter("Full", { text: "word ".repeat(2000) }));
  expect(settled).toMatchObject({
    status: "confirmed",
    failures: [{ target: settled.entityId, error: saying("full") }],
  });
  expect([await onServer(), (await account.message("Full")).id]).toEqual([{}, settled.entityId]);
  await account.sync();
  await expectEverywhere({ Full: IN_SENT });
  expect(relay.arrived).toHaveLength(1);
});
