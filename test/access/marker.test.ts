// Mail outside a token's scope has a marker in every part. Whatever the token asks, no answer may hold it.
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { otherClient } from "../lab/other-client.ts";
import { addAccount, localAccount } from "../support/account.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { startPostOffice } from "../support/post-office.ts";
import { filtersFor, pathFor, protectedRoutes, staysHere } from "./requests.ts";
import { addPlace } from "./world.ts";

const MARKER = "zqmarker";
/** A query caveat alone spans all accounts, so such a token may know this one. */
const ACCOUNT_MARKER = "zqaccount";
const marked = (fields) => ({
  subject: `${MARKER} report`,
  from: `${MARKER} <${MARKER}@example.com>`,
  to: `${MARKER}@example.net`,
  text: `The report says ${MARKER}.`,
  attachments: [{ filename: `${MARKER}.txt`, content: MARKER }],
  ...fields,
});

let daemon;
let office;
let scene;
beforeAll(async () => {
  [daemon, office] = await Promise.all([startTestDaemon(), startPostOffice()]);
});
beforeEach(async () => {
  scene ??= await stage();
});
afterAll(() => Promise.all([daemon.stop(), office.stop()]));

/** Projects is in scope. The tokens are minted and start to listen half way through. */
async function stage() {
  const { dovecot } = office;
  const user = dovecot.addUser();
  const other = otherClient(dovecot, user);
  for (const folder of ["Projects", "Private", "Doomed"]) await other.createFolder(folder);
  const home = await addAccount(daemon.api, office.account(user));
  const abroad = await addAccount(daemon.api, { ...localAccount(), name: ACCOUNT_MARKER });
  const add = (account, mailbox, fields) => addPlace(daemon.api, account, mailbox, fields);
  const tag = (account, { messageId }) => account.command(`/messages/${messageId}/keywords`, { add: [MARKER] });
  const inside = await add(home, "Projects", { subject: "open report", messageId: "open@lab.test" });
  await add(home, "Projects", { subject: "second report", messageId: "second@lab.test" });
  await add(home, "Projects", { subject: "leaving report" });
  await tag(home, await add(home, "Private", { subject: "entering" }));
  const former = await add(home, "Projects", marked());
  await home.command(`/messages/${former.messageId}/move`, { toMailboxId: (await home.mailbox("Private")).id });

  const { accountId, mailboxId, messageId } = inside;
  const scopes = {
    mailbox: { mailboxId },
    message: { messageId },
    query: { query: "in:Projects" },
    account: { accountId },
  };
  const holders = {};
  for (const [name, caveats] of Object.entries(scopes)) {
    const api = await daemon.mint(caveats);
    holders[name] = { api, caveats, live: name === "query" ? null : await api.stream(caveats) };
  }

  const joiner = await add(home, "Private", marked({ references: ["open@lab.test", "second@lab.test"] }));
  const foreign = await add(
    abroad,
    "inbox",
    marked({ subject: `${MARKER}abroad report`, attachments: [{ filename: `${MARKER}abroad`, content: "a" }] }),
  );
  const letter = { to: [{ email: `${MARKER}@example.net` }], subject: MARKER, text: MARKER };
  const draft = { ...inside, messageId: (await home.command("/drafts", letter)).entityId };
  await daemon.api.post(`${home.path}/send`, { ...letter, sendAt: new Date(Date.now() + 86_400_000) });
  const idle = { name: `${MARKER}abroad`, enabled: false };
  const rule = await daemon.api.post("/rules", { ...idle, query: "report", actions: { addKeywords: ["ruled"] } });
  const webhook = await daemon.api.post("/webhooks", { ...idle, url: `${daemon.url}/unused` });
  Object.assign(inside.ids, { rules: rule.id, webhooks: webhook.id });
  await Promise.all([tag(home, joiner), tag(abroad, foreign)]);

  // With the sync paused, a move and a change of tags become one assertion, and a command is left to fail.
  await daemon.api.patch(home.path, { enabled: false });
  await other.move("Projects", "leaving report", "Private");
  await other.addFlags("Private", "leaving report", [MARKER]);
  await other.removeFlags("Private", "entering", [MARKER]);
  await other.move("Private", "entering", "Projects");
  await other.append("INBOX", mail(marked()));
  const toMailboxId = (await home.mailbox("Doomed")).id;
  await other.deleteFolder("Doomed");
  const doomed = await daemon.api.post(`${home.path}/messages/${joiner.messageId}/move`, {
    toMailboxId,
    clientMutationId: MARKER,
  });
  await daemon.api.patch(home.path, { enabled: true });
  expect(await home.settled(doomed)).toMatchObject({ status: "failed" });
  await home.sync();
  return { holders, inside, outside: [former, joiner, foreign, draft] };
}

const QUESTIONS = [
  {},
  { q: "report", snippets: true, total: true, sort: "relevance" },
  { q: "zq* OR report in:anywhere", snippets: true },
  { q: "zq" },
  { q: "-report OR in:Private" },
  ...["from", "subject"].flatMap((sort) => ["asc", "desc"].map((order) => ({ sort, order, limit: 1 }))),
];

/** What a token writes it may read, so a draft or a send must not take in mail that is hidden from it. */
async function tryToCopy(ask, { messageId }) {
  const path = `/accounts/${scene.inside.accountId}`;
  const sendAt = new Date(Date.now() + 86_400_000);
  for (const source of [{ inReplyTo: messageId }, { attachments: [{ messageId, attachmentId: "1" }] }]) {
    for (const [route, fields] of Object.entries({ drafts: {}, send: { sendAt } })) {
      const body = { to: [{ email: "kim@example.org" }], subject: "copy", ...source, ...fields };
      const { entityId } = await ask("POST", `${path}/${route}`, { body });
      if (entityId) await ask("GET", `${path}/messages/${entityId}/raw`, {});
    }
  }
}

/** Every read there is, of every place, over HTTP and as a typed read; then commands; then each kind of stream. */
async function everythingSeenBy(api, caveats) {
  const seen = [];
  const ask = async (method, path, options) => {
    const { body, headers } = await api.request(method, path, options);
    const cursor = Buffer.from(body.nextCursor ?? "", "base64url");
    seen.push(`${method} ${path} ${[...headers]} ${cursor} ${Buffer.isBuffer(body) ? body : JSON.stringify(body)}`);
    if (body.nextCursor) await ask(method, path, { query: { ...options.query, cursor: body.nextCursor } });
    return body;
  };
  const { inside, outside } = scene;
  for (const place of [inside, ...outside]) {
    const threads = [{ q: `thread:${place.conversationId}` }, { q: `id:${place.messageId}` }];
    for (const route of protectedRoutes.filter((route) => route.method === "GET" && staysHere(route))) {
      const filters = filtersFor(route, { ...(place === inside ? {} : place), ...(place === inside && caveats) });
      const fitting = [...QUESTIONS, ...threads].filter((asked) =>
        Object.keys(asked).every((name) => name in (route.query ?? {})),
      );
      const wholePages = "cursor" in (route.query ?? {}) ? { limit: 500 } : {};
      const queries = fitting.map((question) => ({ ...wholePages, ...filters, ...question }));
      const path = pathFor(route, place);
      await Promise.all(queries.map((query) => ask("GET", path, { query })));
      if (!route.local) continue;
      const segments = path.split("/");
      const params = route.path
        .split("/")
        .flatMap((part, at) => (part[0] === "{" ? [[part.slice(1, -1), segments[at]]] : []));
      const calls = queries.map((query) => ({
        id: "a",
        op: route.operationId,
        args: { ...query, ...Object.fromEntries(params) },
      }));
      await ask("POST", "/read", { body: { calls } });
    }
    const body = {
      messageIds: [inside.messageId, place.messageId],
      toMailboxId: place.mailboxId,
      fromMailboxId: "none",
    };
    await ask("POST", `/accounts/${place.accountId}/bulk/move`, { body });
    if (place !== inside) await tryToCopy(ask, place);
  }
  await ask("POST", `/rules/${inside.ids.rules}/apply`);
  if (caveats.query) return seen;

  const filters = { ...caveats, accountId: inside.accountId };
  const snapshots = ["message", "mailbox"].map((objectType) => ({ mode: "snapshot", objectType }));
  for (const mode of [{ mode: "catch-up", afterSeq: 0 }, ...snapshots])
    seen.push(JSON.stringify(await (await api.stream({ ...filters, ...mode })).ended));
  const backlog = await api.stream({ ...caveats, afterSeq: 0 });
  await expect.poll(() => backlog.frames.some(({ name }) => name === "checkpoint")).toBe(true);
  backlog.close();
  return [...seen, JSON.stringify(backlog.frames)];
}

test.each([
  ["mailbox", [MARKER, ACCOUNT_MARKER]],
  ["message", [MARKER, ACCOUNT_MARKER]],
  ["query", [MARKER]],
  ["account", [`${MARKER}abroad`, ACCOUNT_MARKER]],
])("a token for one %s never sees the marker", async (scope, markers) => {
  const { api, caveats, live } = scene.holders[scope];
  const seen = await everythingSeenBy(api, caveats);
  if (live) {
    const { messageId, accountId } = scene.inside;
    const last = await api.post(`/accounts/${accountId}/messages/${messageId}/keywords`, { add: [scope] });
    await expect
      .poll(() => live.events("mutation.settled").map(({ payload }) => payload.appliedSeq))
      .toContain(last.appliedSeq);
    seen.push(JSON.stringify(live.frames));
  }
  expect(seen.filter((text) => text.includes("open report")).length).toBeGreaterThan(10);
  for (const marker of markers) expect(seen.filter((text) => text.toLowerCase().includes(marker))).toEqual([]);
});

test("the same questions show the marker to a token with no caveat", async () => {
  const seen = await everythingSeenBy(await daemon.mint({}), {});
  const telling = seen.filter((text) => text.includes(MARKER));
  for (const channel of [
    "/search",
    "/conversations",
    "/tags",
    "/addresses",
    "/mutations",
    "/raw",
    "/reply-context",
    "/rules",
    "/matches",
    "/webhooks",
    "/read",
    "snapshot.end",
    "catch-up.end",
  ])
    expect(
      telling.some((text) => text.includes(channel)),
      channel,
    ).toBe(true);
});

test("a mailbox token is told of mail that enters, leaves or changes thread, and counts only its own", async () => {
  const { api, caveats, live } = scene.holders.mailbox;
  const isIn = (side) => side?.mailboxIds.includes(caveats.mailboxId);
  const changes = () => live.events("message.changed").map(({ payload }) => payload);
  const subjects = (passes) => () =>
    changes()
      .filter(passes)
      .map(({ before, after }) => (after ?? before).subject);
  await expect.poll(subjects(({ before, after }) => !isIn(before) && isIn(after))).toEqual(["entering"]);
  await expect.poll(subjects(({ before, after }) => isIn(before) && !isIn(after))).toEqual(["leaving report"]);
  const merged = ({ before, after }) => before?.conversation.conversationId !== after?.conversation.conversationId;
  expect(subjects(merged)()).toHaveLength(1);

  expect((await api.get("/search", { ...caveats, q: "report", total: true })).total).toBe(2);
  expect((await api.get("/search", { ...caveats, q: MARKER, total: true })).total).toBe(0);
  const { items } = await api.get(`/accounts/${scene.inside.accountId}/mailboxes`);
  expect(new Set(items.flatMap(({ totalMessages, unreadMessages }) => [totalMessages, unreadMessages]))).toEqual(
    new Set([null]),
  );
  expect(live.events("mailbox.changed")).toEqual([]);
});

test("a scoped token cannot tell hidden mail from none", async () => {
  for (const scope of ["mailbox", "message", "query"]) {
    const read = async (id) =>
      (await scene.holders[scope].api.request("GET", `/accounts/${scene.inside.accountId}/messages/${id}`)).body;
    for (const { messageId } of scene.outside) expect(await read(messageId)).toEqual(await read("unknown"));
  }
});
