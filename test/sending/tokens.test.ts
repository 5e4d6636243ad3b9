import { randomBytes } from "node:crypto";
import { expect, test } from "vitest";
import { addCaveats } from "../../dist/model/macaroon.js";
import { mail } from "../lab/mail.ts";
import { apiClient } from "../support/api.ts";
import { IN_DRAFTS, IN_SENT, inInbox, inSeconds, KIM, LEE, letter, sendingScenes } from "./scene.ts";

const scene = sendingScenes();
const FORBIDDEN = "403 forbidden";
const withReport = (other) =>
  other.append("INBOX", mail({ subject: "Report", attachments: [{ filename: "report.txt", content: "Figures" }] }));

test("a token that may only draft prepares mail for a person to send", async () => {
  const { daemon, path, account, refusal, reviewed, send, expectEverywhere } = await scene();
  const agent = await daemon.mint({ actions: ["draft"] });
  const { entityId: id } = await agent.post(`${path}/drafts`, letter("Proposal"));
  const seen = await reviewed(id);
  expect(await refusal("POST", "/send", seen, agent)).toBe(FORBIDDEN);
  await agent.put(`${path}/drafts/${id}`, letter("Proposal", { bcc: [LEE] }));
  expect(await refusal("POST", "/send", seen)).toBe("409 conflict");
  await send(await reviewed(id));
  await expectEverywhere({ Proposal: IN_SENT });
  expect(await refusal("DELETE", `/drafts/${id}`, undefined, agent)).toBe("409 conflict");
  const kinds = (await daemon.api.get(`${account.path}/mutations`)).items.map(({ kind }) => kind);
  expect(kinds).toEqual(["send", "draft.update", "draft.create"]);
});

test("draft routes reach only Drafts, and without delete only what the token wrote", async () => {
  const { daemon, path, account, save, edit, refusal, expectEverywhere } = await scene(withReport);
  const [agent, cleaner] = await Promise.all(
    [["draft"], ["draft", "delete"]].map((actions) => daemon.mint({ actions })),
  );
  const { entityId: theirs } = await save(letter("Theirs"));
  const { entityId: takenOver } = await agent.post(`${path}/drafts`, letter("Begun"));
  await edit(takenOver, letter("Finished"));
  const { id: report } = await account.message("Report");
  for (const [method, body] of [["PUT", letter("Overwritten")], ["DELETE"]]) {
    for (const id of [theirs, takenOver, report])
      expect(await refusal(method, `/drafts/${id}`, body, agent)).toBe(FORBIDDEN);
    expect(await refusal(method, `/drafts/${report}`, body, cleaner)).toBe("404 not_found");
  }
  await cleaner.delete(`${path}/drafts/${theirs}`);
  await expectEverywhere({ Report: inInbox(), Finished: IN_DRAFTS });
});

test("attaching a stored message needs read on it, and answering one needs it in scope", async () => {
  const { daemon, account, refusal, expectEverywhere } = await scene(withReport);
  const { id } = await account.message("Report");
  const blind = await daemon.mint({ actions: ["draft", "send"] });
  const elsewhere = await daemon.mint({ mailboxId: (await account.mailbox("archive")).id });
  const attaching = letter("Leak", { attachments: [{ messageId: id, attachmentId: "1" }] });
  for (const route of ["/drafts", "/send"]) {
    for (const token of [blind, elsewhere]) expect(await refusal("POST", route, attaching, token)).toBe(FORBIDDEN);
    expect(await refusal("POST", route, letter("Leak", { inReplyTo: id }), elsewhere)).toBe(FORBIDDEN);
  }
  await expectEverywhere({ Report: inInbox() });
});

test("a token limited to the inbox can reply through a draft of its own, and reaches no other", async () => {
  const { daemon, path, account, save, reviewed, refusal, arrival } = await scene(withReport);
  const agent = await daemon.mint({
    mailboxId: (await account.mailbox("inbox")).id,
    actions: ["read", "draft", "send", "delete"],
  });
  const { entityId: theirs } = await save(letter("Theirs"));
  expect(await refusal("POST", "/send", await reviewed(theirs), agent)).toBe(FORBIDDEN);
  expect(await refusal("DELETE", `/drafts/${theirs}`, undefined, agent)).toBe(FORBIDDEN);
  const context = await agent.get(`${path}/messages/${(await account.message("Report")).id}/reply-context`);
  const { entityId: draftId } = await agent.post(`${path}/drafts`, context);
  const { bodyToken } = await agent.get(`${path}/messages/${draftId}`);
  await account.settled(await agent.post(`${path}/send`, { draftId, bodyToken }));
  expect((await arrival("Re: Report")).to).toEqual(["sender@example.org"]);
  expect(await refusal("GET", `/messages/${draftId}`, undefined, agent)).toBe(FORBIDDEN);
});

test("the recipients caveat holds on the envelope, of a stored draft and a retry too", async () => {
  const { daemon, path, account, save, send, reviewed, refusal, relay } = await scene((other, { username }) => {
    const headers = { Bcc: `Team: ${LEE.email};` };
    return other.append("Drafts", mail({ subject: "Foreign", from: `${username}@lab.test`, to: KIM.email, headers }));
  });
  const agent = await daemon.mint({ recipients: ["@example.org", "one@example.com", "@bücher.example"] });
  const outsiders = [
    LEE.email,
    "two@example.com",
    "kim@sub.example.org",
    "kim@example.org.test",
    "lee%example.net@example.org",
  ];
  for (const field of ["to", "cc", "bcc"]) {
    for (const email of outsiders)
      expect(await refusal("POST", "/send", letter("No", { [field]: [{ name: KIM.email, email }] }), agent)).toBe(
        FORBIDDEN,
      );
  }
  for (const id of [(await save(letter("Draft", { bcc: [LEE] }))).entityId, (await account.message("Foreign")).id])
    expect(await refusal("POST", "/send", await reviewed(id), agent)).toBe(FORBIDDEN);
  relay.onMessage = () => "554 Not today";
  const failed = await send(letter("Failed", { to: [LEE] }));
  relay.onMessage = undefined;
  expect(await refusal("POST", `/mutations/${failed.clientMutationId}/retry`, undefined, agent)).toBe(FORBIDDEN);

  const cc = [{ email: "ONE@Example.com" }, { email: "kim@Bücher.example" }, KIM];
  await account.settled(await agent.post(`${path}/send`, letter("Yes", { cc })));
  expect(relay.arrived.map(({ to }) => to)).toEqual([[KIM.email, "ONE@example.com", "kim@bücher.example"]]);
});

test("received mail that is moved to Drafts cannot be sent in its author's name", async () => {
  const { daemon, account, reviewed, refusal } = await scene(withReport);
  const { id } = await account.message("Report");
  await account.command(`/messages/${id}/move`, { toMailboxId: (await account.mailbox("drafts")).id });
  const agent = await daemon.mint({ actions: ["read", "move", "send"] });
  expect(await refusal("POST", "/send", await reviewed(id), agent)).toBe(FORBIDDEN);
});

test("revoking a token cancels its unsent mail and that of its descendants, and no other", async () => {
  const { daemon, api, path, mutationPath, refusal, onServer, relay } = await scene();
  const parent = await daemon.mint({ actions: ["send", "manage"], expiresAt: inSeconds(7200) });
  const minted = apiClient(daemon.url, (await parent.post("/tokens", { name: "child" })).token);
  const narrowed = apiClient(daemon.url, addCaveats(parent.token, ['actions = ["send"]']));
  const bystander = await daemon.mint({ actions: ["send"] });
  expect(await refusal("POST", "/send", letter("Too late", { sendAt: inSeconds(9000) }), parent)).toBe(FORBIDDEN);
  const queued = [];
  for (const [name, token] of Object.entries({ parent, minted, narrowed, bystander }))
    queued.push(await token.post(`${path}/send`, letter(name, { sendAt: inSeconds(3600) })));
  expect(await refusal("POST", `/mutations/${queued[0].clientMutationId}/cancel`, undefined, bystander)).toBe(
    "404 not_found",
  );
  await api.delete(`/tokens/${parent.id}`);
  const states = await Promise.all(queued.map((mutation) => api.get(mutationPath(mutation))));
  expect(states.map(({ status }) => status)).toEqual(["cancelled", "cancelled", "cancelled", "pending"]);
  expect(states[0].error.message).toContain("revoked");
  await expect.poll(onServer, { interval: 100 }).toEqual({ parent: IN_DRAFTS, minted: IN_DRAFTS, narrowed: IN_DRAFTS });
  expect(relay.arrived).toEqual([]);
});

test("a revocation in the middle of a send drops the recipients that were put off", async () => {
  const { daemon, api, path, account, relay, expectEverywhere } = await scene();
  const agent = await daemon.mint({ actions: ["send"] });
  relay.onRecipient = (address) => address === LEE.email && "451 Later";
  relay.onMessage = async () => void (await api.delete(`/tokens/${agent.id}`));
  const settled = await account.settled(await agent.post(`${path}/send`, letter("Half", { cc: [LEE] })));
  expect(settled).toMatchObject({
    status: "confirmed",
    failures: [{ target: LEE.email, error: { code: "forbidden" } }],
  });
  await expectEverywhere({ Half: IN_SENT });
});

test("a token cannot draw other mail into its thread by writing References", async () => {
  const { daemon, path, account, refusal } = await scene(async (other) => {
    await other.append("INBOX", mail({ subject: "Open", messageId: "<open@example.org>" }));
    await other.append("INBOX", mail({ subject: "Hidden", messageId: "<hidden@example.org>" }));
  });
  const { id, conversation } = await account.message("Open");
  const agent = await daemon.mint({
    actions: ["read", "draft", "send"],
    query: `thread:${conversation.conversationId}`,
  });

  for (const route of ["/drafts", "/send"]) {
    for (const ids of ["<open@example.org> <hidden@example.org>", "<hidden@example.org>", "<unknown@example.org>"])
      expect(await refusal("POST", route, letter("Bridge", { headers: { References: ids } }), agent)).toBe(FORBIDDEN);
  }
  for (const mode of ["forward", "reply"]) {
    const { subject, ...context } = await agent.get(`${path}/messages/${id}/reply-context`, { mode });
    const { entityId } = await agent.post(`${path}/drafts`, context);
    await agent.put(`${path}/drafts/${entityId}`, { subject });
  }
  const { items } = await agent.get("/search");
  expect(items.map(({ subject }) => subject).sort()).toEqual(["Fwd: Open", "Open", "Re: Open"]);
});

test("a token that is revoked while its draft is being composed saves nothing", async () => {
  const attachments = [{ filename: "large.bin", content: randomBytes(400_000) }];
  const { daemon, api, path, account, imap, refusal } = await scene(async (other) => {
    for (const subject of ["First", "Second"]) await other.append("INBOX", mail({ subject, attachments }));
  });
  const [first, second] = [await account.message("First"), await account.message("Second")];
  const agent = await daemon.mint({ actions: ["read", "draft"] });
  // Opens the connection for downloads, so that signing in is not slow too.
  await api.get(`${path}/messages/${first.id}/raw`);
  imap.clearSent();
  imap.delay(2500);

  const body = letter("Late", { attachments: [{ messageId: second.id, attachmentId: "1" }] });
  const answer = refusal("POST", "/drafts", body, agent);
  await expect.poll(() => imap.sent().join()).toContain("FETCH");
  await api.delete(`/tokens/${agent.id}`);
  imap.delay(0);
  expect([await answer, await account.message("Late")]).toEqual([FORBIDDEN, undefined]);
});
