import fc from "fast-check";
import { expect, test } from "vitest";
import { daemonView } from "../providers/server-view.ts";
import { inSeconds, letter, sendingScenes } from "./scene.ts";

const scene = sendingScenes();
const STEPS = [
  "edit",
  "edit",
  "answer",
  "delete",
  "send",
  "schedule",
  "direct",
  "refuse",
  "cancel",
  "retry",
  "tag",
  "trash",
  "restore",
  "cut",
  "sync",
];
const seed = Number(process.env.SENDING_SEED ?? 1);
const numRuns = Number(process.env.SENDING_RUNS ?? 3);

/** Takes the steps without waiting for any to settle. Many do not apply at that moment, and are refused. */
async function takeSteps({ api, path, account, imap, relay, mutationPath }, steps, originalId) {
  const [trash, drafts] = [(await account.mailbox("trash")).id, (await account.mailbox("drafts")).id];
  let last = await api.post(`${path}/drafts`, letter("Start"));
  let id = last.entityId;
  const command = async (method, target, body) => {
    const reply = await api.request(method, target, { body });
    expect([200, 202, 404, 409], JSON.stringify(reply.body)).toContain(reply.status);
    if (reply.status < 400) [last, id] = [reply.body, reply.body.entityId];
  };
  const sendDraft = async (fields) => {
    const { bodyToken = "gone" } = (await api.request("GET", `${path}/messages/${id}`)).body;
    await command("POST", `${path}/send`, { draftId: id, bodyToken, ...fields });
  };
  for (const [index, step] of steps.entries()) {
    const text = letter(`Text ${index}`);
    await {
      edit: () => command("PUT", `${path}/drafts/${id}`, { ...text, inReplyTo: null }),
      answer: () => command("PUT", `${path}/drafts/${id}`, { ...text, inReplyTo: originalId }),
      delete: () => command("DELETE", `${path}/drafts/${id}`),
      send: () => sendDraft({}),
      schedule: () => sendDraft({ sendAt: inSeconds(0.2) }),
      direct: () => command("POST", `${path}/send`, text),
      refuse: () => Object.assign(relay, { onMessage: relay.onMessage ? undefined : () => "554 No" }),
      cancel: () => command("POST", `${mutationPath(last)}/cancel`),
      retry: () => command("POST", `${mutationPath(last)}/retry`),
      tag: () => command("POST", `${path}/messages/${id}/keywords`, { add: ["$flagged"] }),
      trash: () => command("POST", `${path}/messages/${id}/move`, { toMailboxId: trash }),
      restore: () => command("POST", `${path}/messages/${id}/move`, { toMailboxId: drafts }),
      cut: imap.cut,
      sync: () => api.request("POST", `${path}/sync`),
    }[step]();
  }
}

test("after any run of saves, sends and cancels, the server, the reads and the events agree", {
  timeout: numRuns * 30_000,
}, async () => {
  const property = fc.asyncProperty(
    fc.array(fc.constantFrom(...STEPS), { minLength: 8, maxLength: 16 }),
    async (steps) => {
      const world = await scene();
      const { api, path, account, relay, onServer } = world;
      Object.assign(relay, { arrived: [], onMessage: undefined });
      const afterSeq = await api.seq();
      await takeSteps(
        world,
        steps,
        await account.append("inbox", "Subject: Original\r\nMessage-ID: <o@a.org>\r\n\r\nText"),
      );
      await expect.poll(async () => (await api.get(`${path}/mutations`, { status: "pending" })).items).toEqual([]);
      // Commands are pushed in order, so the daemon's own are done once this one is.
      await account.command("/mailboxes", { name: "Last" });
      await account.sync();
      const held = await onServer();
      expect((await daemonView(account)).messages).toEqual(held);
      expect(Object.values(held).filter(({ folders }) => folders.length > 1)).toEqual([]);

      const sends = (await api.get(`${path}/mutations`, { kind: "send", status: "confirmed" })).items;
      expect(relay.arrived).toHaveLength(sends.length);

      const stream = await api.stream({ accountId: account.id, afterSeq });
      await expect.poll(() => stream.frames.some(({ name }) => name === "checkpoint")).toBe(true);
      stream.close();
      const essence = (state) =>
        state && [state.bodyToken, state.mailboxIds, state.keywords, state.conversation.conversationId];
      const replayed = new Map();
      for (const { payload } of stream.events("message.changed")) {
        expect(essence(payload.before)).toEqual(replayed.get(payload.messageId) ?? null);
        replayed.set(payload.messageId, essence(payload.after));
      }
      const messages = await account.messages();
      expect(new Map([...replayed].filter(([, state]) => state))).toEqual(
        new Map(messages.map((each) => [each.id, essence(each)])),
      );
      const total = (items, field) => items.reduce((sum, item) => sum + item[field], 0);
      expect(total(await account.mailboxes(), "totalMessages")).toBe(messages.length);
      for (const { conversationId } of messages.map(({ conversation }) => conversation)) {
        const view = await api.get(`/conversations/${conversationId}`);
        expect(view.messageCount).toBe(view.messages.length);
      }
      await api.delete(path);
    },
  );
  await fc.assert(property, { seed, numRuns, endOnFailure: true });
});
