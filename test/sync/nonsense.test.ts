import { describe, expect, test } from "vitest";
import { writeMaildir } from "../lab/corpus.ts";
import { PLAIN_IMAP4REV1 } from "../lab/dovecot.ts";
import { mail } from "../lab/mail.ts";
import { imapScenes } from "../support/imap-scene.ts";

const subjects = async (account) => (await account.messages()).map(({ subject }) => subject).sort();

/** A dialect whose responses go through `fault.rewrite`, which a test sets and clears as it goes. */
function faulty(rewrite = null) {
  const fault = { rewrite, dialect: () => ({ response: (text) => fault.rewrite?.(text) ?? text }) };
  return fault;
}
const replacing = (pattern, replacement) => (text) => text.replace(pattern, replacement);

describe("a server that answers nonsense", () => {
  const scene = imapScenes({ capabilities: ["IMAP4rev1", "ENABLE", "UIDPLUS", "CONDSTORE"] });

  test.each([
    ["a folder's line that cannot be parsed", replacing(/^\* LIST .* Work$/, '* LIST (\\Has "/" "Work')],
    ["a folder without its UIDVALIDITY", replacing(/^\* OK \[UIDVALIDITY.*/, "* OK Fine")],
    ["a folder without its count", replacing(/^\* (\d+ EXISTS|SEARCH.*)/, "* OK Fine")],
    ["a count of nothing", replacing(/^\* \d+ EXISTS/, "* 0 EXISTS")],
    ["words in place of UIDs", replacing(/^\* SEARCH.*/, "* SEARCH one NIL -4")],
    ["flags that cannot be parsed", replacing(/^\* \d+ FETCH .*/, "* 1 FETCH (UID 1 FLAGS (")],
    ["an unknown status", replacing(/^(\w+) OK (Fetch|Search)/, "$1 MAYBE $2")],
    ["a literal of 100 GB", replacing(/^\* \d+ FETCH .*/, "* 1 FETCH (BODY[] {100000000000}")],
    ["noise before each response", (text) => `\xff\x00 <html>\r\n* 99999999999 EXPUNGE\r\n${text}`],
  ])("%s destroys nothing, and hides no change once it is over", async (_, rewrite) => {
    const fault = faulty();
    const { api, account, other } = await scene({ Work: ["one", "two", "three"] }, fault);
    const [before, work] = [await account.message("one"), await account.mailbox("Work")];
    const stream = await api.stream({ accountId: account.id, topic: "message.changed,mailbox.changed" });
    fault.rewrite = rewrite;
    await other.addFlags("Work", "one", ["\\Flagged"]);
    await other.expunge("Work", "three");
    expect([200, 502, 503]).toContain((await api.request("POST", `${account.path}/sync`)).status);
    fault.rewrite = null;
    await expect.poll(async () => (await api.request("POST", `${account.path}/sync`)).status).toBe(200);
    expect(await subjects(account)).toEqual(["one", "two"]);
    expect(await account.message("one")).toMatchObject({
      id: before.id,
      keywords: ["$flagged"],
      mailboxIds: [work.id],
    });
    await expect
      .poll(() => stream.events().filter(({ payload }) => payload.after === null))
      .toMatchObject([{ payload: { before: { subject: "three" } } }]);
    stream.close();
  });

  test("a folder that was once listed without its status is still known after a rename", async () => {
    const fault = faulty();
    const { account, other } = await scene({ Work: ["one"] }, fault);
    const { id } = await account.mailbox("Work");
    fault.rewrite = replacing(/^\* STATUS "?Work.*/, "* OK Fine");
    await account.sync();
    fault.rewrite = null;
    await other.renameFolder("Work", "Play");
    await account.sync();
    expect(await account.mailbox("Play")).toMatchObject({ id, totalMessages: 1 });
  });

  test("a folder that one listing leaves out keeps its id and its mail", async () => {
    const fault = faulty();
    const { account } = await scene({ Work: ["one"] }, fault);
    const before = await account.mailbox("Work");
    fault.rewrite = (text) => {
      if (!/^\* LIST .* Work$/.test(text)) return text;
      fault.rewrite = null;
      return "* OK Fine";
    };
    await account.sync();
    expect([fault.rewrite, await account.mailbox("Work")]).toEqual([null, before]);
  });

  test("an empty answer to the search by date deletes nothing", async () => {
    const { account, other, network } = await scene({ Work: ["one"] }, { fields: { sync: { since: "2020-01-01" } } });
    await other.addFlags("Work", "one", ["\\Flagged"]);
    const answered = network.answer(/UID SEARCH (SINCE|BEFORE)/, "OK Nothing");
    await account.sync();
    await answered;
    expect(await subjects(account)).toEqual(["one"]);
  });

  test("a message whose items come in several responses is stored whole", async () => {
    const fault = faulty(replacing(/^(\* \d+ FETCH \()(UID .*?) (BODY\[\] )/, "$1$2)\r\n$1$3"));
    const prepare = ({ other }) => other.append("INBOX", mail({ subject: "split" }), ["\\Seen"], new Date(1.6e12));
    const { account } = await scene({}, { ...fault, prepare });
    expect(await account.messages()).toMatchObject([
      { subject: "split", keywords: ["$seen"], receivedAt: new Date(1.6e12).toISOString() },
    ]);
  });

  describe.each(["NIL", '""', "{0}\r\n"])("%j in place of", (nothing) => {
    const blanking = (section) => (text) => {
      const found = new RegExp(`(BODY\\[(?:${section})\\](?:<0>)? )\\{(\\d+)\\}\r\n`).exec(text);
      if (!found) return text;
      const rest = text.slice(found.index + found[0].length + Number(found[2]));
      return text.slice(0, found.index) + found[1] + nothing + blanking(section)(rest);
    };
    const large = mail({
      subject: "large",
      text: "words",
      attachments: [{ filename: "a", content: Buffer.alloc(3e5) }],
    });

    test("a message is not kept as the mail, in a sync or in a download", async () => {
      const fault = faulty(blanking("|HEADER|1"));
      const { api, account, pathOf } = await scene({ INBOX: ["small", large] }, fault);
      expect(await subjects(account)).toEqual([]);
      fault.rewrite = null;
      await account.sync();
      await expect.poll(() => subjects(account)).toEqual(["large", "small"]);
      const path = `${await pathOf("large")}/raw`;
      fault.rewrite = blanking("");
      expect((await api.request("GET", path)).status).toBe(404);
      fault.rewrite = null;
      expect(large.equals(await api.get(path))).toBe(true);
    });

    test("a large message's text makes it come whole", async () => {
      const { account } = await scene({ INBOX: [large] }, faulty(blanking("1")));
      expect(await account.messages()).toMatchObject([{ subject: "large", preview: "words" }]);
    });
  });

  test("a folder that is listed and does not exist is reported, and holds up no deletion", async () => {
    const dialect = () => ({
      command: async (text, ask) => (/^(EXAMINE|STATUS) Ghost/.test(text) ? ["NO [NONEXISTENT] Unknown"] : ask(text)),
    });
    const { account, other } = await scene({ Ghost: [], Work: ["one"] }, { dialect });
    await other.expunge("Work", "one");
    expect((await account.sync()).status.error.message).toContain("Ghost");
    expect(await subjects(account)).toEqual([]);
  });
});

describe("folders outside the personal namespace", () => {
  const scene = imapScenes({ layout: "prefixed", capabilities: ["IMAP4rev1", "NAMESPACE"] });

  test("are left out", async () => {
    const fault = faulty(replacing(/^\* LIST .* INBOX$/, '$&\r\n* LIST () "." shared.news'));
    const { account } = await scene({}, fault);
    expect((await account.mailboxes()).map(({ name }) => name)).not.toContain("news");
    expect((await account.sync()).status.error).toBeNull();
  });
});

describe("a server that throttles or goes away", () => {
  const scene = imapScenes({ capabilities: PLAIN_IMAP4REV1 });

  test("its going shows without IDLE, and without waiting for a poll", async () => {
    const { api, account, goOffline } = await scene();
    await api.patch("/settings", { pollSeconds: 3600 });
    await account.sync();
    await goOffline();
    expect((await account.status()).error.code).toBe("provider_unavailable");
  });

  test("one that refuses every fetch is not asked for each message in turn", async () => {
    let isDown = true;
    const dialect = () => ({
      command: async (text, ask) => (isDown && text.includes("BODY") ? ["NO [UNAVAILABLE] Back end down"] : ask(text)),
    });
    const messages = Array.from({ length: 100 }, () => ({ raw: mail(), date: new Date() }));
    const prepare = ({ user }) => writeMaildir(user.maildir, messages);
    const { account, network } = await scene({}, { dialect, prepare });
    expect((await account.status()).error.details).toEqual({ reason: "unreadable_messages", count: 100 });
    expect(network.sent().filter((line) => line.includes("BODY")).length).toBeLessThan(100);
    isDown = false;
    await account.sync();
    await expect.poll(() => account.messages()).toHaveLength(100);
  });

  test("a connection that stalls and is cut in the middle of a message is replaced, and nothing is stored cut short", async () => {
    const fault = faulty();
    const { api, account, other, network, pathOf } = await scene({}, fault);
    const raw = mail({ subject: "whole", text: "line\n".repeat(1000) });
    fault.rewrite = (text) => {
      if (!text.includes("BODY[]")) return text;
      fault.rewrite = null;
      return text.slice(0, 2000);
    };
    await api.patch("/settings", { pollSeconds: 1 });
    await other.append("INBOX", raw);
    await expect.poll(() => fault.rewrite).toBeNull();
    network.cut();
    await expect.poll(() => subjects(account)).toEqual(["whole"]);
    expect(await api.get(`${await pathOf("whole")}/raw`)).toEqual(raw);
  });

  test.each([
    ["NO [LIMIT] UID FETCH Rate limit hit."],
    ["NO [THROTTLED] Slow down"],
    ["* BYE [OVERQUOTA] Account exceeded command or bandwidth limits."],
  ])("%s shows as throttled and blames no message", async (reply) => {
    let isLimited = false;
    const dialect = () => ({
      command: async (text, ask) => (isLimited && text.includes("BODY") ? [reply] : ask(text)),
    });
    const { account, other, network } = await scene({}, { dialect });
    isLimited = true;
    await other.append("INBOX", mail({ subject: "later" }));
    network.cut();
    await account.reach("throttled");
    isLimited = false;
    expect((await account.sync()).status).toMatchObject({ state: "idle", error: null });
    expect(await subjects(account)).toEqual(["later"]);
  });
});
