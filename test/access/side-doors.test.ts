import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { narrowToken } from "../../dist/client/index.js";
import { startDovecot } from "../lab/dovecot.ts";
import { mail } from "../lab/mail.ts";
import { startProxy } from "../lab/proxy.ts";
import { accountHandle, addAccount, imapAccount } from "../support/account.ts";
import { apiClient } from "../support/api.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { addPlace } from "./world.ts";

let daemon;
let dovecot;
let user;
let account;
let place;
let message;
beforeAll(async () => {
  [daemon, dovecot] = await Promise.all([startTestDaemon(), startDovecot()]);
  user = dovecot.addUser();
});
beforeEach(async () => {
  account ??= await addAccount(daemon.api, imapAccount(user, dovecot.imapPort));
  place = await addPlace(daemon.api, account, "inbox");
  message = `/messages/${place.messageId}`;
});
afterAll(() => Promise.all([daemon.stop(), dovecot.stop()]));

const idOf = async (role) => (await account.mailbox(role)).id;
const attempt = async (api, method, subpath, options) =>
  (await api.request(method, `${account.path}${subpath}`, options)).status;
const post = (api, subpath, body) => attempt(api, "POST", subpath, { body });
const state = () => daemon.api.get(`${account.path}${message}`);

test.each(["trash", "junk"])("every way into %s needs delete", async (role) => {
  const [bin, mover] = [await idOf(role), await daemon.mint({ actions: ["move"] })];
  const messageIds = [place.messageId];
  expect(await post(mover, `${message}/move`, { toMailboxId: bin })).toBe(403);
  expect(await post(mover, `${message}/mailboxes`, { add: [bin] })).toBe(403);
  expect(await post(mover, "/bulk/move", { messageIds, toMailboxId: bin })).toBe(403);
  expect(await post(mover, "/bulk/mailboxes", { messageIds, add: [bin], remove: [place.mailboxId] })).toBe(403);
  await account.command(`${message}/mailboxes`, { add: [bin] });
  expect(await post(mover, `${message}/mailboxes`, { remove: [place.mailboxId] })).toBe(403);
  expect((await state()).mailboxIds).toContain(place.mailboxId);
  const deleter = await daemon.mint({ actions: ["move", "delete"] });
  expect(await post(deleter, `${message}/mailboxes`, { remove: [place.mailboxId] })).toBe(202);
});

test("deleting a mailbox with its mail needs delete", async () => {
  const options = { query: { deleteMessages: true } };
  const manager = await daemon.mint({ actions: ["manage"] });
  expect(await attempt(manager, "DELETE", `/mailboxes/${await idOf("archive")}`, options)).toBe(403);
});

test.each(["$draft", "$Draft", "\\Deleted", "\\seen"])("tag cannot add or remove %s", async (keyword) => {
  const tagger = await daemon.mint({ actions: ["tag"] });
  for (const side of ["add", "remove"])
    expect(await post(tagger, `${message}/keywords`, { [side]: [keyword] })).toBe(403);
});

test("one message out of scope refuses a whole bulk command", async () => {
  const outside = await addPlace(daemon.api, account, "archive");
  const tagger = await daemon.mint({ mailboxId: place.mailboxId });
  const add = ["done"];
  expect(await post(tagger, "/bulk/keywords", { add, messageIds: [place.messageId, outside.messageId] })).toBe(403);
  expect(await post(tagger, "/bulk/keywords", { add, conversationIds: [outside.conversationId] })).toBe(403);
  expect((await state()).keywords).toEqual([]);
  expect(await post(tagger, "/bulk/keywords", { add, q: `id:${place.messageId} OR id:${outside.messageId}` })).toBe(
    202,
  );
  expect([(await state()).keywords, (await account.message(outside.subject)).keywords]).toEqual([add, []]);
});

test("a batch cannot name a mailbox beyond the token's", async () => {
  const body = JSON.stringify({ base64: mail().toString("base64"), mailboxIds: [await idOf("archive")] });
  const options = { body, headers: { "content-type": "application/x-ndjson" } };
  const importer = await daemon.mint({ mailboxId: place.mailboxId });
  expect(await attempt(importer, "POST", `/mailboxes/${place.mailboxId}/messages`, options)).toBe(403);
});

test("a token without read learns no mail from a command, and cannot select by search", async () => {
  const tagger = await daemon.mint({ actions: ["tag"] });
  const settled = await accountHandle(tagger, account.id).command(`${message}/keywords`, { add: ["$seen"] });
  expect(settled.status).toBe("confirmed");
  expect(JSON.stringify(settled)).not.toMatch(new RegExp(`${place.subject}|example.org`));
  expect(await post(tagger, "/bulk/keywords", { add: ["$seen"], q: "note" })).toBe(403);
});

test("a token can move mail out of its scope and repeat that, but not fetch it back", async () => {
  const mover = await daemon.mint({ mailboxId: place.mailboxId });
  const move = { toMailboxId: await idOf("archive"), clientMutationId: "away" };
  expect(await accountHandle(mover, account.id).command(`${message}/move`, move)).toMatchObject({
    status: "confirmed",
  });
  expect(await post(mover, `${message}/move`, move)).toBe(202);
  expect(await post(mover, `${message}/move`, { toMailboxId: place.mailboxId })).toBe(403);
  for (const part of ["", "/raw", "/reading", "/attachments/1"])
    expect(await attempt(mover, "GET", `${message}${part}`)).toBe(403);
});

test("a token for one message reads the drafts that it wrote, and no other's", async () => {
  const caveats = { actions: ["read", "draft"], messageId: place.messageId };
  const [author, sibling] = [await daemon.mint(caveats), await daemon.mint(caveats)];
  const { entityId } = await author.post(`${account.path}/drafts`, { text: "Mine", inReplyTo: place.messageId });
  expect(await attempt(author, "GET", `/messages/${entityId}`)).toBe(200);
  expect(await attempt(sibling, "GET", `/messages/${entityId}`)).toBe(403);
});

test("a token sees and controls only its own mutations, unless it has manage", async () => {
  const caveats = { actions: ["read", "tag"] };
  const [sender, sibling] = [await daemon.mint(caveats), await daemon.mint(caveats)];
  const afterSeq = await daemon.api.seq();
  const command = { add: ["one"], clientMutationId: "shared" };
  await accountHandle(sender, account.id).command(`${message}/keywords`, command);
  for (const other of [sibling, apiClient(daemon.url, narrowToken(sender.token, caveats))]) {
    expect((await other.get(`${account.path}/mutations`)).items).toEqual([]);
    expect(await attempt(other, "GET", "/mutations/shared")).toBe(404);
    for (const verb of ["cancel", "retry"]) expect(await post(other, `/mutations/shared/${verb}`)).toBe(404);
    const stream = await other.stream({ mode: "catch-up", afterSeq });
    await stream.ended;
    expect([stream.events("message.changed").length, stream.events("mutation.settled")]).toEqual([1, []]);
  }
  expect(await attempt(await daemon.mint({ actions: ["manage"] }), "GET", "/mutations/shared")).toBe(200);
  expect(await post(sibling, `${message}/keywords`, { ...command, add: ["two"] })).toBe(202);
});

test("changing an account's host, port or security needs its secret again", async () => {
  const { provider } = imapAccount(user, dovecot.imapPort);
  const changes = [{ host: "localhost" }, { port: Number(new URL(daemon.url).port) }, { security: "starttls" }];
  for (const server of changes.map((change) => ({ ...provider.imap, ...change }))) {
    for (const changed of [{ imap: server }, { smtp: server }]) {
      const { status, body } = await daemon.api.request("PATCH", account.path, { body: { provider: changed } });
      expect([status, body.message]).toEqual([400, expect.stringMatching(/auth|password|secret/)]);
    }
  }
  const settings = await daemon.api.get(`${account.path}/settings`);
  expect(settings.provider.imap).toEqual(provider.imap);
  expect(JSON.stringify(settings)).not.toContain(`"${user.password}"`);
});

test("a token that is revoked while a server checks its login neither adds nor changes an account", async () => {
  const slow = await startProxy(dovecot.imapPort);
  onTestFinished(slow.stop);
  slow.delay(2500);
  const manager = await daemon.mint({ actions: ["manage"] });
  const { imap, auth } = imapAccount(user, slow.port).provider;
  const answers = Promise.all([
    manager.request("POST", "/accounts", { body: imapAccount(dovecot.addUser(), slow.port) }),
    manager.request("PATCH", account.path, { body: { provider: { imap, auth } } }),
  ]);
  await expect.poll(() => slow.connections()).toBe(2);
  await daemon.api.delete(`/tokens/${manager.id}`);
  slow.delay(0);
  expect((await answers).map(({ status }) => status)).toEqual([403, 403]);
  expect((await daemon.api.get(`${account.path}/settings`)).provider.imap.port).toBe(dovecot.imapPort);
});
