import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { addPlace } from "../access/world.ts";
import { mail } from "../lab/mail.ts";
import { letter, sendingScenes } from "../sending/scene.ts";
import { addAccount, localAccount } from "../support/account.ts";
import { agentWith, connectAgent, overHttp, overStdio, subjectsOf } from "./support.ts";

const scene = sendingScenes();
const READING = ["list_accounts", "search_mail", "read_message", "read_conversation", "read_attachment"];

const MARKER = "zqmarker";
const attachments = (name) => [{ filename: `${name}.txt`, content: name }];
const marked = {
  subject: `${MARKER} report`,
  from: `${MARKER}@example.com`,
  text: MARKER,
  attachments: attachments(MARKER),
};

/** The inbox holds a message that is in scope. Its thread goes on in Archive, which like another account is not. */
async function stage() {
  const staged = await scene(async (other) => {
    await other.append(
      "INBOX",
      mail({ subject: "open report", messageId: "open@lab.test", attachments: attachments("open") }),
    );
    await other.append("Archive", mail({ ...marked, references: "open@lab.test" }));
  });
  const { api, account } = staged;
  const abroad = await addAccount(api, localAccount());
  onTestFinished(() => api.delete(abroad.path));
  const foreign = await addPlace(api, abroad, "inbox", marked);
  const usersDraft = (await staged.save(letter(`${MARKER} draft`))).entityId;
  const inside = await account.message("open report");
  const outside = [(await account.message(marked.subject)).id, foreign.messageId, usersDraft];
  return { ...staged, inside, outside, foreign, usersDraft };
}

test("only the tools that the token allows are listed", async () => {
  const { daemon } = await scene();
  for (const [caveats, names] of [
    [{ actions: [] }, []],
    [{ actions: ["manage", "delete"] }, []],
    [{ actions: ["read"] }, [...READING, "list_changes"]],
    [{ actions: ["read"], query: "a" }, READING],
    [{ actions: ["tag", "move"] }, ["tag_messages", "move_messages"]],
    [{ actions: ["draft"] }, ["create_draft", "discard_draft"]],
    [{ actions: ["send"] }, ["send_draft", "send_message"]],
    [{ actions: ["send"], recipients: [] }, []],
  ])
    expect((await agentWith(daemon, caveats)).names, JSON.stringify(caveats)).toEqual(names);
});

test("the tools that say that they only read are those that need no other action", async () => {
  const { daemon } = await scene();
  const { tools } = await agentWith(daemon);
  const having = (hint) => tools.filter(({ annotations }) => annotations[hint]).map(({ name }) => name);
  expect(having("readOnlyHint")).toEqual((await agentWith(daemon, { actions: ["read"] })).names);
  expect(having("destructiveHint")).toEqual([
    "tag_messages",
    "move_messages",
    "update_draft",
    "discard_draft",
    "send_draft",
    "send_message",
  ]);
  for (const { title, outputSchema } of tools) expect([typeof title, outputSchema.type]).toEqual(["string", "object"]);
});

test("a scoped token's filters are filled in, so that the usual calls just work", async () => {
  const { daemon, inside } = await stage();
  const {
    accountId,
    mailboxIds: [mailboxId],
    id: messageId,
  } = inside;
  for (const caveats of [{ mailboxId }, { messageId }, { query: "in:inbox subject:open" }, { accountId, mailboxId }]) {
    const agent = await agentWith(daemon, { actions: ["read", "draft"], ...caveats });
    expect(subjectsOf((await agent.call("search_mail", { query: "report" })).messages)).toEqual(["open report"]);
    expect(subjectsOf((await agent.call("read_conversation", { id: messageId })).messages)).toEqual(["open report"]);
    await agent.call("list_accounts");
    if (!caveats.query) await agent.call("list_changes");
    const { draftId } = await agent.call("draft_reply", { messageId, text: "Noted." });
    expect((await agent.call("update_draft", { draftId, text: "Done." })).draft.untrustedText).toBe("Done.");
    await agent.call("discard_draft", { draftId });
  }
});

/** Every tool there is, listed for this agent or not, on each message: plainly, and with random options. In random order. */
function callsOf(tools, { inside, outside, foreign }) {
  const people = fc.constant(["kim@example.org"]);
  const callsOn = (id, { name, inputSchema: { properties, required = [] } }) => {
    const named = { messageId: id, draftId: id, id, messageIds: [id], attachmentId: "1", bodyToken: "TOKEN" };
    const plain = { ...named, subject: "new", text: "Text", read: true, account: inside.accountId };
    if (name === "move_messages") plain.to = "trash";
    if (name === "list_changes") plain.cursor = "0";
    const options = {
      ...{ to: name === "move_messages" ? fc.constant("archive") : people, bcc: people, full: fc.constant(true) },
      inReplyTo: fc.constantFrom(...outside),
      attachments: fc.constantFrom(...outside).map((messageId) => [{ messageId, attachmentId: "1" }]),
      account: fc.constant(foreign.accountId),
      query: fc.constantFrom("report in:anywhere", "zq* OR open", "in:archive", "is:draft", "-open"),
      mode: fc.constantFrom("reply-all", "forward"),
    };
    const fitting = (fields) => Object.fromEntries(Object.entries(fields).filter(([field]) => field in properties));
    expect(Object.keys(plain)).toEqual(expect.arrayContaining(required));
    const varied = fc.record(fitting(options), { requiredKeys: [] });
    return [fc.constant({}), varied].map((added) =>
      added.map((fields) => JSON.stringify([name, { ...fitting(plain), ...fields }])),
    );
  };
  const calls = [inside.id, "OWN", ...outside].flatMap((id) => tools.flatMap((tool) => callsOn(id, tool)));
  const shuffled = fc.tuple(...calls).chain((all) => fc.shuffledSubarray(all, { minLength: all.length }));
  return new Set(fc.sample(shuffled, { seed: 8, numRuns: 1 })[0]);
}

test.each([
  ["stdio", "in the inbox", overStdio, ({ mailboxIds }) => ({ mailboxId: mailboxIds[0] })],
  ["HTTP", "matching a query", overHttp, () => ({ query: "in:inbox subject:open" })],
  ["stdio", "anywhere, by default", overStdio, null],
])(
  "over %s, with read and draft on mail %s, no sequence of calls sends, deletes or reads out of scope",
  async (_, __, over, scopeOf) => {
    const staged = await stage();
    const { daemon, api, account, relay, onServer, inside, usersDraft, read } = staged;
    const token = scopeOf && (await daemon.mint({ actions: ["read", "draft"], ...scopeOf(inside) })).token;
    const agent = await connectAgent(over(daemon, token), "legacy");
    const before = { onServer: await onServer(), draft: (await read(usersDraft)).bodyToken };
    const worked = new Set();
    let own;
    for (const call of callsOf((await agentWith(daemon)).tools, staged)) {
      own ??= (await agent.call("draft_reply", { messageId: inside.id, text: "First" })).draft;
      const [name, input] = JSON.parse(call.replaceAll("OWN", own.id).replaceAll("TOKEN", own.bodyToken));
      const { isError, structuredContent } = await agent.attempt(name, input);
      if (!isError) worked.add(name);
      own = name === "discard_draft" && !isError ? undefined : (structuredContent?.draft ?? own);
    }
    expect([...worked].sort()).toEqual(agent.names.toSorted());
    expect(agent.seen.some((text) => text.includes(MARKER))).toBe(scopeOf === null);

    const mutations = () => api.all(`${account.path}/mutations`);
    await expect.poll(async () => (await mutations()).filter(({ status }) => status === "pending")).toEqual([]);
    expect((await mutations()).filter(({ kind }) => !kind.startsWith("draft."))).toEqual([]);
    expect(await onServer()).toMatchObject(before.onServer);
    expect([(await read(usersDraft)).bodyToken, relay.arrived]).toEqual([before.draft, []]);
  },
);
