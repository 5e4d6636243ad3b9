import { randomBytes } from "node:crypto";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { addAccount } from "../support/account.ts";
import { startTestDaemon } from "../support/daemon.ts";
import { BACKENDS } from "./backends.ts";
import { daemonView } from "./server-view.ts";

let daemon;
beforeAll(async () => {
  daemon = await startTestDaemon();
});
afterAll(() => daemon.stop());

describe.each(BACKENDS)("$name", (backend) => {
  let lab;
  let cleanUp;
  beforeAll(async () => {
    lab = await backend.start();
  });
  afterEach(() => cleanUp?.());
  afterAll(() => lab.stop());

  /** "one" and "two" are in the inbox, and "filed" is in Projects. */
  async function synced(prepare = async () => {}) {
    const { newAccount, server, network } = await lab.newUser();
    await server.createFolder("Projects");
    await server.append("inbox", mail({ subject: "one" }));
    await server.append("inbox", mail({ subject: "two" }), ["$seen"]);
    await server.append("Projects", mail({ subject: "filed" }));
    await prepare(server);
    const account = await addAccount(daemon.api, newAccount);
    cleanUp = async () => {
      await daemon.api.delete(account.path);
      await network.stop();
    };
    const idOf = async (name) => (await account.mailbox(name)).id;
    const on = async (subject, kind, body) =>
      account.command(`/messages/${(await account.message(subject)).id}/${kind}`, body);
    /** Both sides, after a sync, which must agree. */
    const agreed = async () => {
      await account.sync();
      const state = await server.read();
      expect(await daemonView(account)).toEqual(state);
      return state;
    };
    return { account, server, network, idOf, on, agreed };
  }

  test("syncs mailboxes with their roles, and mail with its flags, text and time of receipt", async () => {
    const raw = mail({ subject: "Grüße", text: "Ein seltenes Wort: Fernweh." });
    const { account, agreed } = await synced((server) =>
      server.append("inbox", raw, ["$flagged"], new Date("2021-03-04T05:06:07Z")),
    );
    const { folders, messages } = await agreed();
    expect(folders).toEqual(expect.arrayContaining(["inbox", "sent", "drafts", "trash", "junk", "Projects"]));
    expect(messages.two).toEqual({ folders: ["inbox"], keywords: ["$seen"] });
    const [found] = await account.messages({ q: "fernweh" });
    expect(found).toMatchObject({
      subject: "Grüße",
      keywords: ["$flagged"],
      receivedAt: "2021-03-04T05:06:07.000Z",
      size: raw.length,
    });
    expect(await daemon.api.get(`${account.path}/messages/${found.id}/raw`)).toEqual(raw);
  });

  test("indexes a large message's text, and fetches its attachment on demand", async () => {
    const content = randomBytes(600_000);
    const raw = mail({
      subject: "large",
      text: "The zeppelin plans.",
      attachments: [{ filename: "plän.bin", content }],
    });
    const { account, server } = await synced((server) => server.append("inbox", raw));
    const [{ id, attachmentToken }] = await account.messages({ q: "zeppelin filename:plan" });
    const path = `${account.path}/messages/${id}`;
    const { attachments } = await daemon.api.get(path);
    await server.move("inbox", "large", "Projects");
    expect((await daemon.api.get(`${path}/attachments/${attachments[0].id}`)).equals(content)).toBe(true);
    expect((await daemon.api.get(`${path}/raw`)).equals(raw)).toBe(true);
    expect(await daemon.api.get(path)).toMatchObject({
      attachmentToken,
      keywords: [],
      attachments: [{ filename: "plän.bin", size: content.length }],
    });
  });

  test("follows another client's changes, and keeps ids", async () => {
    const { account, server, idOf, agreed } = await synced();
    const [{ id }, projects] = [await account.message("one"), await idOf("Projects")];
    await server.move("inbox", "one", "Projects");
    await server.addKeyword("inbox", "two", "$flagged");
    await server.copy("inbox", "two", "Projects");
    await server.expunge("Projects", "filed");
    await server.append("inbox", mail({ subject: "new" }));
    await server.renameFolder("Projects", "Pläne");
    expect((await agreed()).messages.one.folders).toEqual(["Pläne"]);
    expect([(await account.message("one")).id, await idOf("Pläne")]).toEqual([id, projects]);
  });

  test("pushes keywords, moves, copies and deletions", async () => {
    const { account, idOf, on, agreed } = await synced();
    const { id } = await account.message("one");
    const settlements = [
      await on("one", "keywords", { add: ["$flagged", "work"] }),
      await on("one", "move", { toMailboxId: await idOf("Projects") }),
      await on("two", "keywords", { remove: ["$seen"] }),
      await on("two", "mailboxes", { add: [await idOf("Projects")] }),
      await on("filed", "move", { toMailboxId: await idOf("trash") }),
      await on("filed", "destroy", {}),
    ];
    expect(settlements.map(({ status, error }) => [status, error])).toEqual(settlements.map(() => ["confirmed", null]));
    expect((await agreed()).messages).toEqual({
      one: { folders: ["Projects"], keywords: ["$flagged", "work"] },
      two: { folders: ["Projects", "inbox"], keywords: [] },
    });
    expect((await account.message("one")).id).toBe(id);
  });

  test("appends a message once, under the id that it assigned", async () => {
    const { account, agreed } = await synced();
    const raw = mail({ subject: "added" });
    const id = await account.append("Projects", raw, { keywords: "$seen", receivedAt: "2020-01-02T03:04:05Z" });
    expect(await account.append("Projects", raw)).toBe(id);
    expect((await agreed()).messages.added).toEqual({ folders: ["Projects"], keywords: ["$seen"] });
    expect(await account.message("added")).toMatchObject({ id, receivedAt: "2020-01-02T03:04:05.000Z" });
  });

  test("creates, renames and deletes mailboxes", async () => {
    const { account, idOf, on, agreed } = await synced();
    const { entityId } = await account.command("/mailboxes", { name: "Büro" });
    await on("one", "move", { toMailboxId: entityId });
    await account.settled(await daemon.api.patch(`${account.path}/mailboxes/${entityId}`, { name: "Home office" }));
    await account.settled(
      await daemon.api.delete(`${account.path}/mailboxes/${await idOf("Projects")}`, { deleteMessages: true }),
    );
    const { folders, messages } = await agreed();
    expect(folders).not.toContain("Projects");
    expect([messages.one.folders, await idOf("Home office")]).toEqual([["Home office"], entityId]);
  });

  test("commands made offline show at once, outlast a restart, and reach the server in order", async () => {
    const { account, network, idOf, agreed } = await synced();
    const path = `${account.path}/messages/${(await account.message("one")).id}`;
    network.refuse(true);
    const created = await daemon.api.post(`${account.path}/mailboxes`, { name: "Later" });
    await daemon.api.post(`${path}/move`, { toMailboxId: await idOf("Later") });
    const last = await daemon.api.post(`${path}/keywords`, { add: ["$seen"] });
    await daemon.restart();
    expect(await daemon.api.get(path)).toMatchObject({ mailboxIds: [created.entityId], keywords: ["$seen"] });
    network.refuse(false);
    expect((await account.settled(last)).status).toBe("confirmed");
    expect((await agreed()).messages.one).toEqual({ folders: ["Later"], keywords: ["$seen"] });
  });

  test.each(["move", "mailboxes"])("a %s command whose answer is lost happens once", async (kind) => {
    const { network, idOf, on, agreed } = await synced();
    const projects = await idOf("Projects");
    const cut = network.cutAfter(lab.pushPattern);
    expect((await on("one", kind, kind === "move" ? { toMailboxId: projects } : { add: [projects] })).status).toBe(
      "confirmed",
    );
    await cut;
    expect((await agreed()).messages.one.folders).toEqual(kind === "move" ? ["Projects"] : ["Projects", "inbox"]);
  });
});
