import { describe, expect, test } from "vitest";
import { methodError } from "../lab/jmap-front.ts";
import { mail } from "../lab/mail.ts";
import { daemonView } from "../providers/server-view.ts";
import { jmapScenes } from "../support/jmap-scene.ts";

const scene = jmapScenes();
const CORE = "urn:ietf:params:jmap:core";
const bytes = (...lines) => Buffer.from(lines.join("\r\n"), "latin1");
const dated = (subject, date) => [mail({ subject }), [], new Date(date)];

describe("the first sync", () => {
  test("takes old mail without a request for each message, and the rest of one when asked", async () => {
    const raw = mail({ subject: "report", attachments: [{ filename: "a.txt", content: "figures" }] });
    const { api, calls, pathOf } = await scene({ INBOX: ["one", "two", raw] });
    const path = await pathOf("report");
    const { attachments } = await api.get(path);
    expect(calls("download")).toEqual([]);
    expect(String(await api.get(`${path}/attachments/${attachments[0].id}`))).toBe("figures");
    expect(await api.get(`${path}/raw`)).toEqual(raw);
    expect(calls("download")).toHaveLength(1);
  });

  test("asks for the inbox before newer mail elsewhere", async () => {
    const prepare = async ({ other }) => {
      await other.append("INBOX", ...dated("older", "2020-01-01"));
      await other.append("Archive", ...dated("newest", "2022-01-01"));
      await other.append("INBOX", ...dated("newer", "2021-01-01"));
    };
    const { api, account } = await scene({}, { prepare });
    const log = await api.stream({ accountId: account.id, topic: "message.changed", afterSeq: 0 });
    await expect
      .poll(() => log.events().map(({ payload }) => payload.after.subject))
      .toEqual(["newer", "older", "newest"]);
    log.close();
  });

  test("reads what the server misreads from the bytes", async () => {
    const { account, api, pathOf } = await scene({
      INBOX: [
        bytes("From: Ren\xe9 <r@example.org>", "Subject: Caf\xe9 cr\xe8me", "", "raw header"),
        bytes("Subject: undeclared", "", "Das kostet 5 \x80 in M\xfcnchen"),
        bytes("Subject: alias", "Content-Type: text/plain; charset=ks_c_5601-1987", "", "\xbe\xc8\xb3\xe7"),
        bytes("Subject: mislabelled", "Content-Type: text/plain; charset=iso-8859-1", "", "\x93quoted\x94"),
        bytes("Subject: boundary", 'Content-Type: multipart/mixed; boundary="x"', "", "no part, yet a marmot"),
        bytes(
          ...["Subject: file", 'Content-Type: multipart/mixed; boundary="x"', "", "--x", "", "text", "--x"],
          ...[
            "Content-Type: application/pdf",
            'Content-Disposition: attachment; filename="r\xe9sum\xe9.pdf"',
            "",
            "%PDF",
            "--x--",
          ],
        ),
        mail({ subject: "long", text: `${"A line of filler text.\n".repeat(13_000)}quillowick\n` }),
      ],
    });
    const found = async (q) => (await account.messages({ q })).map(({ subject }) => subject);
    expect(await account.message("Café crème")).toMatchObject({ from: { name: "René" } });
    expect((await api.get(await pathOf("undeclared"))).body.text).toContain("5 € in München");
    expect((await api.get(await pathOf("mislabelled"))).body.text).toContain("“quoted”");
    expect((await api.get(await pathOf("file"))).attachments).toMatchObject([{ filename: "résumé.pdf" }]);
    expect([await found("안녕"), await found("marmot"), await found("quillowick")]).toEqual([
      ["alias"],
      ["boundary"],
      ["long"],
    ]);
  });

  test("keeps mail without a date, sender or id, and threads by references, not as the server does", async () => {
    const prepare = ({ other }) =>
      other.append("INBOX", bytes("Subject: bare", "", "text"), [], new Date("2019-05-06T07:08:09Z"));
    const { account } = await scene(
      {
        INBOX: [
          mail({ subject: "Lunch", messageId: "a@x", text: "first" }),
          mail({ subject: "Lunch", text: "unrelated" }),
          mail({ subject: "回复: Another title", references: "a@x", text: "reply" }),
          mail({ subject: "twin", messageId: "same@x", text: "left" }),
          mail({ subject: "twin", messageId: "same@x", text: "right" }),
        ],
      },
      { prepare },
    );
    expect(await account.message("bare")).toMatchObject({
      from: null,
      sentAt: null,
      receivedAt: "2019-05-06T07:08:09.000Z",
    });
    const thread = Object.fromEntries(
      (await account.messages()).map((m) => [m.preview, m.conversation.conversationId]),
    );
    expect(Object.keys(thread)).toHaveLength(6);
    expect(thread.reply).toBe(thread.first);
    expect(thread.unrelated).not.toBe(thread.first);
  });

  test("shows nested mailboxes decoded, and moves one under another", async () => {
    const { account, api, other, idOf } = await scene({ Büro: [], "Büro/日本語": ["deep"], Home: [] });
    const [office, nested] = [await idOf("Büro"), await account.mailbox("日本語")];
    expect(nested).toMatchObject({ parentId: office, totalMessages: 1 });
    await account.settled(await api.patch(`${account.path}/mailboxes/${office}`, { parentId: await idOf("Home") }));
    expect((await other.contents())["Home/Büro/日本語"]).toHaveLength(1);
    expect(await account.mailbox("日本語")).toEqual(nested);
  });
});

describe("later changes", () => {
  test("come by push, also after the stream was cut", async () => {
    const { other, network, subjects } = await scene({}, { push: true });
    await expect.poll(() => network.streams.size).toBe(1);
    await other.append("Archive", mail({ subject: "pushed" }));
    network.announce();
    await expect.poll(subjects).toEqual(["pushed"]);
    await other.append("INBOX", mail({ subject: "missed" }));
    network.cut();
    await expect.poll(subjects).toEqual(["missed", "pushed"]);
  });

  test("come by polling where there is no push, and a quiet poll lists no mail", async ({ onTestFinished }) => {
    const { api, other, subjects, calls } = await scene({ INBOX: ["old"] });
    const [{ pollSeconds }, queries] = [await api.get("/settings"), calls("Email/query").length];
    onTestFinished(() => api.patch("/settings", { pollSeconds }));
    await api.patch("/settings", { pollSeconds: 1 });
    await other.append("INBOX", mail({ subject: "polled" }));
    await expect.poll(subjects).toEqual(["old", "polled"]);
    expect([calls("events").length, calls("Email/query").length]).toEqual([1, queries]);
  });

  test("announce new mail once, and nothing that moves, even through a folder that is left out", async () => {
    const fields = { sync: { excludeFolders: ["Hidden"] } };
    const { api, account, other, subjects } = await scene({ INBOX: ["old"], Hidden: ["secret"] }, { fields });
    const { id } = await account.message("old");
    const stream = await api.stream({ accountId: account.id, topic: "message.changed" });
    await other.append("INBOX", mail({ subject: "new" }));
    await other.move("INBOX", "old", "Hidden");
    await account.sync();
    expect(await subjects()).toEqual(["new"]);
    await other.move("Hidden", "old", "INBOX");
    await other.move("INBOX", "new", "Archive");
    await account.sync();
    await expect.poll(() => stream.events().length).toBe(4);
    const arrivals = stream.events().filter(({ payload }) => payload.cause === "arrival");
    expect(arrivals.map(({ payload }) => payload.after.subject)).toEqual(["new"]);
    expect((await account.message("old")).id).toBe(id);
    stream.close();
  });

  test("follow a change of the day from which the account syncs", async () => {
    const prepare = ({ other }) => other.append("INBOX", ...dated("old", "2015-01-01"));
    const { api, account, subjects } = await scene(
      { INBOX: ["new"] },
      { prepare, fields: { sync: { since: "2020-01-01" } } },
    );
    expect(await subjects()).toEqual(["new"]);
    await api.patch(account.path, { sync: {} });
    await expect.poll(subjects).toEqual(["new", "old"]);
  });

  test("are listed anew after cannotCalculateChanges, keeping ids and fetching only what is new", async () => {
    const { account, other, network, onServer, calls } = await scene({ INBOX: ["stays", "moves", "goes"] });
    const { id } = await account.message("moves");
    await other.move("INBOX", "moves", "Archive");
    await other.addFlags("INBOX", "stays", ["\\Flagged"]);
    await other.expunge("INBOX", "goes");
    await other.append("INBOX", mail({ subject: "comes" }));
    network.fail(/Email\/changes/, "cannotCalculateChanges");
    network.exchanges.length = 0;
    await account.sync();
    expect((await daemonView(account)).messages).toEqual(await onServer());
    expect((await account.message("moves")).id).toBe(id);
    expect(
      calls("Email/get")
        .filter(({ args }) => args.fetchTextBodyValues)
        .flatMap(({ args }) => args.ids),
    ).toHaveLength(1);
  });
});

test("every request stays within a server's small limits", async () => {
  const limits = { maxObjectsInGet: 2, maxObjectsInSet: 2, maxConcurrentRequests: 1, maxSizeUpload: 2000 };
  let [underWay, mostAtOnce] = [0, 0];
  const prepare = ({ network }) => {
    network.rewrite(/session/, (session) => Object.assign(session.capabilities[CORE], limits));
    network.intercept(/\//, async ({ method, args }, forward) => {
      if (method === "Mailbox/get" && args.ids === null) return methodError("requestTooLarge");
      const page = { "Email/query": { limit: 2 }, "Email/changes": { maxChanges: 2 } }[method];
      mostAtOnce = Math.max(mostAtOnce, ++underWay);
      return forward({ ...args, ...page }).finally(() => underWay--);
    });
  };
  const names = ["a", "b", "c", "d", "e"];
  const { api, account, other, network, onServer, idOf, subjects } = await scene({ Archive: names }, { prepare });
  expect(await subjects()).toEqual(names);
  await account.command("/bulk/move", { q: "in:anywhere", toMailboxId: await idOf("inbox") });
  for (const subject of names) await other.addFlags("INBOX", subject, ["\\Seen"]);
  await account.sync();
  const expected = Object.fromEntries(names.map((name) => [name, { folders: ["inbox"], keywords: ["$seen"] }]));
  expect([await onServer(), (await daemonView(account)).messages]).toEqual([expected, expected]);
  const sizes = network.exchanges.map(({ args }) => (args.ids ?? Object.keys(args.update ?? {})).length);
  expect([Math.max(...sizes), mostAtOnce]).toEqual([2, 1]);

  const upload = { body: mail({ text: "long\n".repeat(500) }), headers: { "content-type": "message/rfc822" } };
  const { body } = await api.request("POST", `${account.path}/mailboxes/${await idOf("inbox")}/messages`, upload);
  expect(await account.settled(body)).toMatchObject({
    status: "failed",
    error: { message: expect.stringContaining("2000 bytes") },
  });
});
