import { describe, expect, test, vi } from "vitest";
import { methodError } from "../lab/jmap-front.ts";
import { mail } from "../lab/mail.ts";
import { daemonView } from "../providers/server-view.ts";
import { jmapScenes } from "../support/jmap-scene.ts";

const scene = jmapScenes();

describe("a server fault deletes nothing", () => {
  test("when a listing of mail or of mailboxes has holes", async () => {
    const { api, account, other, network, onServer } = await scene({ INBOX: ["one", "two"], Projects: ["filed"] });
    const stream = await api.stream({ accountId: account.id, topic: "message.changed,mailbox.changed" });
    const faults = [
      [/Email\/query/, (result) => Object.assign(result, { ids: [], total: 0 })],
      [/Email\/query/, (result) => result.ids.pop()],
      [/Email\/get/, (result) => result.list.pop()],
      [/Mailbox\/get/, (result, { ids }) => ids ?? Object.assign(result, { list: result.list.slice(0, 1) })],
      [/Mailbox\/get/, (result) => Object.assign(result, { list: [] })],
    ];
    for (const [index, [method, spoil]] of faults.entries()) {
      await other.addFlags("INBOX", "one", [`round${index}`]);
      const lifts = [
        network.fail(/Email\/changes/, "cannotCalculateChanges", Infinity),
        network.rewrite(method, spoil),
      ];
      await api.request("POST", `${account.path}/sync`);
      for (const lift of lifts) lift();
    }
    await other.addFlags("INBOX", "one", ["last"]);
    await expect.poll(async () => (await api.request("POST", `${account.path}/sync`)).status).toBe(200);
    expect((await daemonView(account)).messages).toEqual(await onServer());
    await expect.poll(() => stream.events().at(-1)?.payload.after?.keywords).toContain("last");
    expect(stream.events().filter(({ payload }) => payload.after === null)).toEqual([]);
    stream.close();
  });

  test("when a download is empty, which is not kept as the mail", async () => {
    const { account, other, network, subjects } = await scene();
    const lift = network.intercept(/download/, () => ({ status: 200, body: "" }));
    await other.append("INBOX", mail({ subject: "new" }));
    await account.sync();
    expect(await subjects()).not.toContain("");
    lift();
    await account.sync();
    await expect.poll(subjects).toEqual(["new"]);
  });

  test("when one message makes the server fail, and the rest are synced", async () => {
    let lift;
    const prepare = ({ network }) => {
      lift = network.intercept(/Email\/get/, async (_, forward) => {
        const reply = await forward();
        return String(reply.body).includes("poison") ? methodError("serverFail") : reply;
      });
    };
    const { account, subjects } = await scene({ INBOX: ["a", "poison", "b", "c"] }, { prepare });
    expect(await subjects()).toEqual(["a", "b", "c"]);
    lift();
    await account.sync();
    await expect.poll(subjects).toEqual(["a", "b", "c", "poison"]);
  });
});

describe("a connection", () => {
  test("that goes silent is noticed, opened again and caught up", async ({ onTestFinished }) => {
    const { api, account, other, network, subjects } = await scene();
    await other.append("INBOX", mail({ subject: "meanwhile" }));
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
    onTestFinished(() => vi.useRealTimers());
    let sync;
    await new Promise((silenced) => {
      network.intercept(/Email\/get/, () => new Promise(silenced), 1);
      sync = api.request("POST", `${account.path}/sync`);
    });
    vi.advanceTimersByTime(20_000);
    expect((await sync).status).toBe(200);
    expect(await subjects()).toEqual(["meanwhile"]);
  });

  test("that is told to pause waits as long as the server says", async () => {
    const { account, network } = await scene({}, { push: true });
    await expect.poll(() => network.streams.size).toBe(1);
    const times = [];
    const throttle = ({ method }) => {
      if (times.length === 0 || method === "session") times.push(performance.now());
      return { status: 429, headers: { "retry-after": "1" } };
    };
    const lift = network.intercept(/./, throttle);
    network.announce();
    await account.reach("throttled");
    await expect.poll(() => times.length).toBeGreaterThan(1);
    lift();
    expect(times[1] - times[0]).toBeGreaterThan(950);
    await account.reach("idle");
  });
});

describe("a queued command", () => {
  test("spares mail that another client has taken out of Trash, or also put elsewhere", async () => {
    const { api, account, other, network, idOf, onServer } = await scene({ Trash: ["rescued", "copied", "rubbish"] });
    const trash = await idOf("trash");
    await other.move("Trash", "rescued", "INBOX");
    await other.copy("Trash", "copied", "Archive");
    await account.settled(await api.post(`${account.path}/bulk/destroy`, { q: "in:trash", fromMailboxId: trash }));
    expect(await onServer()).toEqual({
      rescued: { folders: ["inbox"], keywords: [] },
      copied: { folders: ["archive"], keywords: [] },
    });
    expect(network.exchanges.flatMap(({ args }) => args.destroy ?? [])).toHaveLength(1);
  });

  test("keeps the keywords that another client set, and takes a tag with a slash, a space and an accent", async () => {
    const { account, other, on } = await scene({ INBOX: ["one"] });
    await other.addFlags("INBOX", "one", ["\\Flagged"]);
    await on("one", "keywords", { add: ["a/b ~é"] });
    await account.sync();
    expect((await account.message("one")).keywords).toEqual(["$flagged", "a/b ~é"]);
    await on("one", "keywords", { remove: ["a/b ~é"] });
    expect((await other.contents()).INBOX[0].flags).toEqual(["\\Flagged"]);
  });

  test("that the server refuses is rolled back, with the server's reason", async () => {
    const { account, network, on, idOf } = await scene({ INBOX: ["one"] });
    network.fail(/Email\/set/, "accountReadOnly");
    const { status, error } = await on("one", "move", { toMailboxId: await idOf("archive") });
    expect([status, error.message]).toEqual(["failed", expect.stringContaining("accountReadOnly")]);
    expect((await account.message("one")).mailboxIds).toEqual([await idOf("inbox")]);
  });

  test("does not delete a mailbox that has gained mail", async () => {
    const { api, account, other, network, idOf, onServer } = await scene({ Empty: [] });
    network.intercept(/Mailbox\/set/, (_, forward) =>
      other.append("Empty", mail({ subject: "late" })).then(() => forward()),
    );
    const { status } = await account.settled(await api.delete(`${account.path}/mailboxes/${await idOf("Empty")}`));
    expect([status, Object.keys(await onServer())]).toEqual(["failed", ["late"]]);
  });
});

describe("an appended message", () => {
  test("is uploaded once though the answer is lost", async () => {
    const { account, network, calls } = await scene();
    network.cutAfter(/Email\/import/);
    const id = await account.append("inbox", mail({ subject: "once" }));
    expect([(await account.messages()).map((message) => message.id), calls("Email/import").length]).toEqual([[id], 1]);
  });

  test("is recognized among old mail, of which only the text is here", async () => {
    const raw = mail({ subject: "known", html: "<p>Grüße</p>", attachments: [{ filename: "a.bin", content: "x" }] });
    const { account, calls, onServer } = await scene({ INBOX: [raw] });
    const { id } = await account.message("known");
    expect(await account.append("archive", raw)).toBe(id);
    expect([(await onServer()).known.folders, calls("upload")]).toEqual([["archive", "inbox"], []]);
  });

  test("shows once where only the server recognizes it", async () => {
    const raw = Buffer.from("X-Damaged: \xe9\r\nSubject: known\r\n\r\ntext\r\n", "latin1");
    const { account, onServer } = await scene({ INBOX: [raw] });
    await account.append("archive", raw);
    const expected = { known: { folders: ["archive", "inbox"], keywords: [] } };
    expect([await onServer(), (await daemonView(account)).messages]).toEqual([expected, expected]);
  });

  test("goes when another client deletes it before the next sync, though no change names it", async () => {
    const { daemon, account, other, network, subjects } = await scene();
    await account.append("inbox", mail({ subject: "brief" }));
    network.rewrite(/Email\/changes/, (result) => Object.assign(result, { created: [], updated: [], destroyed: [] }));
    await daemon.restart(() => other.expunge("INBOX", "brief"));
    await account.sync();
    expect(await subjects()).toEqual([]);
  });
});
