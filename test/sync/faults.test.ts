import { randomBytes } from "node:crypto";
import { describe, expect, test } from "vitest";
import { writeMaildir } from "../lab/corpus.ts";
import { PLAIN_IMAP4REV1 } from "../lab/dovecot.ts";
import { mail } from "../lab/mail.ts";
import { imapScenes } from "../support/imap-scene.ts";

const subjects = async (account) => (await account.messages()).map(({ subject }) => subject).sort();
const numbered = (count) =>
  Array.from({ length: count }, (_, index) => ({
    raw: mail({ subject: `n${index}` }),
    date: new Date(1.6e12 + index * 1000),
  }));

describe.each([
  ["a full Dovecot", undefined],
  ["plain IMAP4rev1", PLAIN_IMAP4REV1],
])("faults of %s", (_, capabilities) => {
  const scene = imapScenes({ capabilities });

  test("an empty list of folders deletes nothing", async () => {
    const { api, account, network } = await scene({ INBOX: ["one"], Projects: ["two"] });
    const stream = await api.stream({ accountId: account.id, topic: "message.changed,mailbox.changed" });
    network.answer(/ LIST "" "?\*/, "OK Nothing");
    await account.sync();
    stream.close();
    expect([stream.events(), await subjects(account)]).toEqual([[], ["one", "two"]]);
  });

  test("an empty listing of a folder that has mail deletes nothing", async () => {
    const { account, other, network } = await scene({ Projects: ["one", "two"] });
    await other.expunge("Projects", "two");
    network.answer(/UID FETCH 1:\*/, "OK Nothing");
    network.answer(/UID SEARCH ALL/, "OK Nothing");
    await account.sync();
    expect(await subjects(account)).toContain("one");
    await account.sync();
    await account.sync();
    expect(await subjects(account)).toEqual(["one"]);
  });

  test("a folder that cannot be opened is reported, and the others go on", async () => {
    const { account, other, network } = await scene({ Locked: ["kept"], Projects: [] });
    // The pass that follows a first sync may still be under way.
    await account.sync();
    await other.append("Locked", mail({ subject: "later" }));
    await other.append("Projects", mail({ subject: "new" }));
    network.answer(/EXAMINE "?Locked/, "NO [NOPERM] Permission denied");
    expect((await account.sync()).status).toMatchObject({
      state: "idle",
      error: { message: expect.stringContaining("Locked") },
    });
    expect(await subjects(account)).toEqual(["kept", "new"]);
    expect((await account.sync()).status.error).toBeNull();
    expect(await subjects(account)).toEqual(["kept", "later", "new"]);
  });

  test("a message that the server will not hand over is reported, and never stops the rest", async () => {
    const prepare = ({ network }) => {
      for (const set of ["1:3", "1:2", "2", "2"])
        network.answer(new RegExp(`UID FETCH ${set} .*BODY`), "NO Unreadable");
    };
    const { account } = await scene({ INBOX: ["one", "two", "three"] }, { prepare });
    await expect.poll(() => subjects(account)).toEqual(expect.arrayContaining(["one", "three"]));
    await expect.poll(async () => (await account.sync()).status.error).toBeNull();
    expect(await subjects(account)).toEqual(["one", "three", "two"]);
  });
});

describe("staying connected", () => {
  const scene = imapScenes();

  test("new mail in the inbox comes by IDLE, and other folders by polling", async () => {
    const { api, account, other } = await scene({ Projects: [] });
    await api.patch("/settings", { pollSeconds: 3600 });
    await other.append("INBOX", mail({ subject: "pushed" }));
    await expect.poll(() => subjects(account)).toEqual(["pushed"]);
    await other.append("Projects", mail({ subject: "polled" }));
    await api.patch("/settings", { pollSeconds: 1 });
    await expect.poll(() => subjects(account)).toEqual(["polled", "pushed"]);
  });

  test("a connection that goes silent is noticed, reopened and caught up", async () => {
    const { api, account, other, network } = await scene();
    await api.patch("/settings", { pollSeconds: 1 });
    network.cut();
    await account.sync();
    network.stall();
    await other.append("INBOX", mail({ subject: "meanwhile" }));
    await expect.poll(() => subjects(account), { timeout: 60_000 }).toEqual(["meanwhile"]);
    await api.patch("/settings", { pollSeconds: 30 });
  });

  test("an unreachable server shows as offline, mail stays readable, and what came meanwhile is an arrival", async () => {
    const { api, daemon, account, other, network, pathOf, goOffline } = await scene({ INBOX: ["one"] });
    await goOffline();
    expect(await api.request("POST", `${account.path}/sync`)).toMatchObject({
      status: 503,
      body: { code: "provider_unavailable" },
    });
    expect((await api.get(await pathOf("one"))).subject).toBe("one");
    const afterSeq = await api.seq();
    await daemon.restart(() => other.append("INBOX", mail({ subject: "while down" })));
    network.refuse(false);
    const stream = await api.stream({ afterSeq, accountId: account.id, cause: "arrival" });
    await expect.poll(() => stream.events().map(({ payload }) => payload.after.subject)).toEqual(["while down"]);
    stream.close();
  });

  test("a first sync goes newest first, shows progress, and resumes without fetching again", async () => {
    let cut;
    const prepare = ({ user, network }) => {
      writeMaildir(user.maildir, numbered(700));
      cut = network.cutBefore(/UID FETCH 1:200 /).then(() => network.refuse(true));
    };
    const { api, daemon, account, network } = await scene({}, { prepare, wait: false });
    await cut;
    await account.reach("offline");
    expect((await account.status()).progress).toEqual({ done: 500, total: 700 });
    const page = await api.get(`${account.path}/messages`, { limit: 1 });
    expect([page.items[0].subject, page.complete, await account.message("n0")]).toEqual(["n699", false, undefined]);
    await daemon.restart();
    network.clearSent();
    network.refuse(false);
    await account.reach("idle");
    expect(await api.get(`${account.path}/messages`, { total: true })).toMatchObject({ total: 700, complete: true });
    expect(network.sent().flatMap((line) => /UID FETCH (\S+) .*BODY/.exec(line)?.[1] ?? [])).toEqual([
      "101:200",
      "1:100",
    ]);
  });

  test("sync only reads, on at most four connections, and leaves a large attachment on the server", async () => {
    const attachments = [{ filename: "big.bin", content: randomBytes(500_000) }];
    const { api, account, network, pathOf, goOffline, goOnline } = await scene({
      INBOX: [mail({ subject: "big", text: "Here.", attachments })],
    });
    const path = await pathOf("big");
    await goOffline();
    expect((await api.get(path)).body.text.trim()).toBe("Here.");
    expect((await api.request("GET", `${path}/attachments/1`)).status).toBe(503);
    await goOnline();
    await api.get(`${path}/attachments/1`);
    expect(network.connections()).toBeLessThanOrEqual(4);
    expect(network.sent().filter((line) => /^\S+ (SELECT|UID STORE|APPEND|EXPUNGE|CREATE)|BODY\[/.test(line))).toEqual(
      [],
    );
    await goOffline();
    expect((await api.get(`${path}/attachments/1`)).equals(attachments[0].content)).toBe(true);
    expect((await account.message("big")).keywords).toEqual([]);
  });
});

describe("odd mail", () => {
  const scene = imapScenes();

  test("a malformed message is listed, opens, and is served byte for byte", async () => {
    const odd = [
      "no header at all\r\n",
      'Subject: broken\r\nContent-Type: multipart/mixed; boundary="missing"\r\n\r\nText without parts.\r\n',
      "Date: the day after never\r\nFrom: \r\nSubject: =?bogus?Q?=ff?=\r\nContent-Transfer-Encoding: base64\r\n\r\n!!!\r\n",
      "Subject: caf\xe9\r\n\r\n\xff\xfe\r\n",
    ].map((text) => Buffer.from(text, "latin1"));
    const date = new Date("2019-07-08T09:10:11Z");
    const prepare = async ({ other }) => {
      for (const raw of odd) await other.append("INBOX", raw, [], date);
    };
    const { api, account } = await scene({}, { prepare });
    const messages = await account.messages({ order: "asc" });
    expect(messages.map(({ receivedAt, sentAt }) => [receivedAt, sentAt])).toEqual(
      odd.map(() => [date.toISOString(), null]),
    );
    for (const [index, { id }] of messages.entries()) {
      expect((await api.get(`${account.path}/messages/${id}`)).id).toBe(id);
      expect(await api.get(`${account.path}/messages/${id}/raw`)).toEqual(odd[index]);
    }
    expect((await account.messages({ q: "cafe" })).map(({ subject }) => subject)).toEqual(["café"]);
  });

  test("a large message nested too deeply to describe is still listed and served", async () => {
    const open = (level) => `Content-Type: multipart/mixed; boundary=b${level}x\r\n\r\n--b${level}x\r\n`;
    const raw = `Subject: deep\r\n${Array.from({ length: 150 }, (_, level) => open(level)).join("")}\r\n${"filler\r\n".repeat(40_000)}`;
    const { api, pathOf } = await scene({ INBOX: [Buffer.from(raw)] });
    expect((await api.get(`${await pathOf("deep")}/raw`)).equals(Buffer.from(raw))).toBe(true);
  });

  test("mail in old charsets shows and is found as a mail program would show it", async () => {
    const raw = [
      "Subject: =?ks_c_5601-1987?B?vsiz5w==?=",
      "Content-Type: multipart/mixed; boundary=b\r\n\r\n--b",
      "Content-Type: text/plain; charset=latin1\r\n\r\n\x93Gr\xfc\xdfe\x94 \x80\r\n--b",
      "Content-Disposition: attachment; filename*=koi8-r''%CF%D4%DE%C5%D4.txt\r\n\r\nx\r\n--b--\r\n",
    ].join("\r\n");
    const { account } = await scene({ INBOX: [Buffer.from(raw, "latin1")] });
    expect(await account.messages({ q: "안녕 grüße filename:отчет" })).toMatchObject([
      { subject: "안녕", preview: "“Grüße” €" },
    ]);
  });

  test("references decide threads, whatever the subjects say", async () => {
    const reply = (subject) => mail({ subject, inReplyTo: "plan@x" });
    const { account } = await scene({
      INBOX: [mail({ subject: "Plan", messageId: "plan@x" }), reply("AW: Plan"), mail({ subject: "Re: Plan" })],
      Archive: [reply("回复：Plan")],
    });
    const threadOf = async (subject) => (await account.message(subject)).conversation.conversationId;
    const [root, ...others] = await Promise.all(["Plan", "AW: Plan", "回复：Plan", "Re: Plan"].map(threadOf));
    expect(others.map((id) => id === root)).toEqual([true, true, false]);
  });

  test("one Message-ID on different messages hides none, and one message twice in a folder shows once", async () => {
    const twin = mail({ subject: "twin" });
    const { account } = await scene({
      INBOX: [mail({ subject: "a", messageId: "same@x" }), mail({ subject: "b", messageId: "same@x" }), twin, twin],
    });
    expect(await subjects(account)).toEqual(["a", "b", "twin"]);
  });

  test("an account can leave out folders and old mail, and take them in later as no arrival", async () => {
    const prepare = ({ other }) => other.append("INBOX", mail({ subject: "old" }), [], new Date("2015-01-01"));
    const fields = { sync: { excludeFolders: ["lists"], since: "2020-01-01" } };
    const { api, account } = await scene(
      { INBOX: ["recent"], Lists: [], "Lists/Noisy": ["noise"] },
      { prepare, fields },
    );
    expect(await subjects(account)).toEqual(["recent"]);
    const stream = await api.stream({ accountId: account.id, topic: "message.changed" });
    await api.patch(account.path, { sync: {} });
    await expect.poll(() => stream.events()).toHaveLength(2);
    stream.close();
    expect(stream.events().filter(({ payload }) => payload.cause === "arrival")).toEqual([]);
    expect(await subjects(account)).toEqual(["noise", "old", "recent"]);
  });
});
