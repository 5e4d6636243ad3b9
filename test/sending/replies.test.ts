import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { addAccount } from "../support/account.ts";
import { startTestDaemon } from "../support/daemon.ts";

let daemon, api, account, alias;
beforeAll(async () => {
  daemon = await startTestDaemon();
  api = daemon.api;
});
beforeEach(async () => {
  account ??= await addAccount(api, { email: "me@lab.test", provider: { kind: "local" } });
  alias ??= await api.post(`${account.path}/identities`, {
    email: "help@lab.test",
    name: "Help",
    signature: "The <desk>",
  });
});
afterAll(() => daemon.stop());

async function contextOf(fields, mode) {
  const id = await account.append("inbox", mail({ from: "ann@a.org", to: "me@lab.test", ...fields }));
  return api.get(`${account.path}/messages/${id}/reply-context`, { mode });
}

const LIST = { "List-Post": "<mailto:list@l.org>" };

test.each([
  ["plain mail", {}, "ann", "ann /"],
  [
    "several recipients",
    { to: ["ME@lab.test", "bob@b.org"], headers: { Cc: "cy@c.org, Ann@a.org" } },
    "ann",
    "ann / bob cy",
  ],
  ["Reply-To", { headers: { "Reply-To": "desk@a.org" } }, "desk", "desk /"],
  ["one's aliases and tags", { to: ["help@lab.test", "me+news@lab.test", "bob@b.org"] }, "ann", "ann / bob"],
  [
    "one's own mail",
    { from: "me@lab.test", to: "bob@b.org", headers: { Cc: "cy@c.org", Bcc: "di@d.org" } },
    "bob",
    "bob / cy",
  ],
  ["a note to oneself", { from: "me@lab.test" }, "", "/"],
  ["a list", { to: "list@l.org", headers: LIST }, "ann", "ann / list"],
  [
    "a list that sets Reply-To",
    { to: "list@l.org", headers: { ...LIST, "Reply-To": "list@l.org" } },
    "list",
    "list / ann",
  ],
  ["Mail-Followup-To", { to: "list@l.org", headers: { "Mail-Followup-To": "list@l.org" } }, "ann", "list /"],
  ["undisclosed recipients", { to: "undisclosed-recipients:;" }, "ann", "ann /"],
])("the recipients of a reply and a reply to all: %s", async (_, fields, reply, replyAll) => {
  const names = (addresses) => addresses.map(({ email }) => email.split("@")[0]);
  const [one, all] = [await contextOf(fields, "reply"), await contextOf(fields, "reply-all")];
  expect(names([...one.to, ...one.cc]).join(" ")).toBe(reply);
  expect([...names(all.to), "/", ...names(all.cc)].join(" ")).toBe(replyAll);
});

test.each([
  ["Plans", "reply", "Re: Plans"],
  ["RE: Aw: re[2]: Plans", "reply", "Re: Plans"],
  ["Fwd: Plans", "reply", "Re: Fwd: Plans"],
  ["FW: Plans", "forward", "Fwd: Plans"],
  ["Report: May", "reply", "Re: Report: May"],
])("the subject %s in a %s", async (subject, mode, expected) => {
  expect((await contextOf({ subject }, mode)).subject).toBe(expected);
});

test("a reply is from the identity addressed, signed, and quotes the original as harmless text", async () => {
  const context = await contextOf({
    from: "Ann <ann@a.org>",
    to: "list@l.org",
    date: "2026-03-02T10:00:00Z",
    messageId: "third@a.org",
    references: ["first@a.org", "second@a.org"],
    text: "Yes.\n\n> Well?",
    html: '<style>p { color: red }</style><p onclick="x()">Yes.</p><script>x()</script>',
    headers: { "Delivered-To": "help@lab.test" },
  });
  expect(context).toMatchObject({
    identityId: alias.id,
    text: "\n\n-- \nThe <desk>\n\nOn Mon, 02 Mar 2026 10:00 UTC, Ann <ann@a.org> wrote:\n> Yes.\n>\n>> Well?\n",
    html: expect.stringMatching(/The &lt;desk&gt;.*<blockquote type="cite">.*Yes\./s),
    headers: [
      { name: "In-Reply-To", value: "<third@a.org>" },
      { name: "References", value: "<first@a.org> <second@a.org> <third@a.org>" },
    ],
  });
  expect(context.html).not.toMatch(/script|onclick|<style/);
});

describe("identities", () => {
  test("the first is the account's own, and can be changed but not removed", async () => {
    const path = `${account.path}/identities`;
    const [own] = (await api.get(path)).items;
    expect(own).toMatchObject({ email: "me@lab.test", name: null });
    await api.patch(`${path}/${own.id}`, { name: "Mé" });
    const added = await api.post(path, { email: "old@lab.test" });
    await api.delete(`${path}/${added.id}`);
    expect((await api.request("DELETE", `${path}/${own.id}`)).status).toBe(409);
    for (const body of [{ email: "nobody" }, { email: "a@b.org", name: "A\r\nBcc: c@d.org" }])
      expect((await api.request("POST", path, { body })).status).toBe(400);
    expect((await api.get(path)).items).toEqual([{ ...own, name: "Mé" }, alias]);
  });

  test("a local account keeps drafts, and says that it cannot send", async () => {
    const body = { to: [{ email: "kim@example.org" }], subject: "Local", identityId: alias.id };
    const { entityId } = await account.command("/drafts", body);
    await account.settled(await api.put(`${account.path}/drafts/${entityId}`, { ...body, subject: "Edited" }));
    await account.sync();
    expect(await account.messages({ q: "is:draft" })).toMatchObject([
      { id: entityId, subject: "Edited", from: { name: "Help" } },
    ]);
    expect(await api.request("POST", `${account.path}/send`, { body })).toMatchObject({
      status: 409,
      body: { message: expect.stringContaining("cannot send") },
    });
  });
});
