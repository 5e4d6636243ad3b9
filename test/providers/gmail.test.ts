import { describe, expect, test } from "vitest";
import { mail } from "../lab/mail.ts";
import { startRelay } from "../lab/relay.ts";
import { gmailScenes } from "../support/gmail-scene.ts";

const scene = gmailScenes();

describe("reading Gmail", () => {
  test("a message with three labels is one message in three mailboxes, downloaded once", async () => {
    const { gmail, web, account, shown, idOf } = await scene({ one: ["inbox", "Work", "Büro/Reisen"] });
    await web.copy("inbox", "one", "Büro");
    await web.move("Büro", "one", "[Gmail]/Starred");
    await account.sync();
    expect(await shown()).toEqual({ one: ["Reisen", "Work", "inbox"] });
    expect((await account.message("one")).keywords).toEqual(["$flagged"]);
    expect(gmail.downloaded).toBe([...gmail.messages][0].raw.length);
    const top = (await account.mailboxes()).filter(({ parentId }) => parentId === null).map(({ name }) => name);
    expect(top.sort()).toEqual(["Archive", "Büro", "Drafts", "INBOX", "Sent Mail", "Spam", "Trash", "Work"]);
    expect((await account.mailbox("Reisen")).parentId).toBe(await idOf("Büro"));
  });

  test("new mail comes by IDLE as an arrival, and trashing and restoring it is none", async () => {
    const { api, web, account, expectEverywhere } = await scene();
    const stream = await api.stream({ accountId: account.id, topic: "message.changed" });
    await web.append("inbox", mail({ subject: "new" }));
    await expect.poll(() => stream.events(), { timeout: 20_000 }).toHaveLength(1);
    await web.move("inbox", "new", "trash");
    await expectEverywhere({ new: ["trash"] });
    await web.move("trash", "new", "inbox");
    await expectEverywhere({ new: ["inbox"] });
    const { id } = await account.message("new");
    await expect
      .poll(() => stream.events().map(({ payload }) => [payload.messageId, payload.cause]))
      .toEqual(["arrival", "remote", "remote"].map((cause) => [id, cause]));
    stream.close();
  });

  test("mail whose label is deleted or hidden is archived, and never destroyed", async () => {
    const { api, gmail, web, account, shown } = await scene({ one: ["Work"], two: ["Büro/Reisen"] });
    const stream = await api.stream({ accountId: account.id, topic: "message.changed" });
    await web.deleteFolder("Work");
    gmail.find("Büro/Reisen").hidden = true;
    await account.sync();
    expect(await shown()).toEqual({ one: ["archive"], two: ["archive"] });
    gmail.find("Büro/Reisen").hidden = false;
    await account.sync();
    expect(await shown()).toEqual({ one: ["archive"], two: ["Reisen"] });
    await expect.poll(() => stream.events().map(({ payload }) => payload.after !== null)).toEqual([true, true, true]);
    stream.close();
  });

  test("with All Mail hidden each label is a folder, and messages keep their ids both ways", async () => {
    const { api, gmail, account, shown, post, idOf, expectEverywhere } = await scene({
      one: ["inbox", "Work"],
      two: ["inbox"],
    });
    const afterSeq = await api.seq();
    gmail.special("\\All").hidden = true;
    await account.sync();
    expect(await shown()).toEqual({ one: ["Work", "inbox"], two: ["inbox"] });
    await account.settled(await post("two", "move", { toMailboxId: await idOf("Work") }));
    gmail.special("\\All").hidden = false;
    await expectEverywhere({ one: ["Work", "inbox"], two: ["Work"] });
    const stream = await api.stream({ afterSeq, accountId: account.id, topic: "message.changed" });
    await expect.poll(() => stream.frames.at(-1)?.name).toBe("checkpoint");
    stream.close();
    expect(stream.events().filter(({ payload }) => !payload.before || !payload.after)).toEqual([]);
  });

  test("labels and the archive can be left out, and taken in later", async () => {
    const messages = { both: ["inbox", "Work"], work: ["Work"], old: ["archive"] };
    const { api, gmail, account, shown } = await scene(messages, { sync: { excludeFolders: ["Work", "Archive"] } });
    expect([await shown(), gmail.downloaded]).toEqual([{ both: ["inbox"] }, (await account.message("both")).size]);
    await api.patch(account.path, { sync: {} });
    await expect.poll(shown).toEqual({ ...messages, both: ["Work", "inbox"] });
  });

  test("too many connections show as throttled, not as a wrong password", async () => {
    const { gmail, account, network } = await scene();
    gmail.connectionLimit = 0;
    network.cut();
    await account.reach("throttled");
    gmail.connectionLimit = 15;
    expect((await account.sync()).status.state).toBe("idle");
  });
});

describe("changing Gmail", () => {
  test("archiving keeps the other labels, and can be undone", async () => {
    const { account, post, idOf, expectEverywhere } = await scene({ plain: ["inbox"], work: ["inbox", "Work"] });
    const [inbox, archive] = [await idOf("inbox"), await idOf("archive")];
    const moveBoth = async (fromMailboxId, toMailboxId) => {
      for (const subject of ["plain", "work"])
        expect((await account.settled(await post(subject, "move", { fromMailboxId, toMailboxId }))).error).toBeNull();
    };
    await moveBoth(inbox, archive);
    await expectEverywhere({ plain: ["archive"], work: ["Work"] });
    await moveBoth(archive, inbox);
    await expectEverywhere({ plain: ["inbox"], work: ["Work", "inbox"] });
  });

  test("what shows offline is what Gmail then makes of it", async () => {
    const { account, network, shown, post, idOf, expectEverywhere } = await scene({
      trashed: ["inbox", "Work"],
      labelled: ["archive"],
      unlabelled: ["inbox", "Work"],
      destroyed: ["inbox", "Work"],
      rescued: ["junk"],
    });
    network.refuse(true);
    await post("trashed", "move", { fromMailboxId: await idOf("inbox"), toMailboxId: await idOf("trash") });
    await post("labelled", "mailboxes", { add: [await idOf("Work"), await idOf("Büro")] });
    await post("unlabelled", "destroy", { fromMailboxId: await idOf("Work") });
    await post("destroyed", "destroy");
    const last = await post("rescued", "mailboxes", {
      add: [await idOf("inbox"), await idOf("Work")],
      remove: [await idOf("junk")],
    });
    const expected = {
      trashed: ["trash"],
      labelled: ["Büro", "Work"],
      unlabelled: ["inbox"],
      rescued: ["Work", "inbox"],
    };
    expect(await shown()).toEqual(expected);
    network.refuse(false);
    await account.sync();
    await account.settled(last);
    await expectEverywhere(expected);
  });

  test("a destroy that is cut in Trash goes on, and spares mail that has just got another label", async () => {
    const { account, network, web, post, expectEverywhere } = await scene({ one: ["Work"], two: ["Work"] });
    const cut = network.cutAfter(/UID MOVE/);
    await account.settled(await post("one", "destroy"));
    await cut;
    await web.copy("Work", "two", "Büro");
    await account.settled(await post("two", "destroy", { fromMailboxId: (await account.mailbox("Work")).id }));
    await expectEverywhere({ two: ["Büro"] });
  });

  test("a destroy from one of two labels spares mail that has been archived meanwhile", async () => {
    const { account, network, web, post, idOf, expectEverywhere } = await scene({ one: ["inbox", "Work"] });
    network.refuse(true);
    const destroy = await post("one", "destroy", { fromMailboxId: await idOf("Work") });
    await web.expunge("inbox", "one");
    network.refuse(false);
    await account.sync();
    const { error } = await account.settled(destroy);
    await expectEverywhere({ one: ["Work"] });
    expect(error.code).toBe("conflict");
  });

  test("a destroy spares mail that has a label which is left out, or hidden from IMAP", async () => {
    const messages = { left: ["inbox", "Work"], hidden: ["inbox", "Büro/Reisen"], plain: ["inbox"] };
    const prepare = async ({ gmail, web }) => {
      gmail.find("Büro/Reisen").hidden = true;
      await web.copy("inbox", "plain", "[Gmail]/Important");
    };
    const { account, gmail, shown, post } = await scene(messages, { prepare, sync: { excludeFolders: ["Work"] } });
    for (const subject of Object.keys(messages))
      expect((await account.settled(await post(subject, "destroy"))).status).toBe("confirmed");
    expect(await shown()).toEqual({ hidden: ["archive"] });
    expect((await account.settled(await post("hidden", "destroy"))).error.message).toContain("Büro/Reisen");
    expect([...gmail.messages].map((message) => gmail.labelsOf(message))).toEqual([["Work"], ["Büro/Reisen"]]);
  });

  test("what Gmail cannot do is refused with the reason", async () => {
    const prepare = ({ gmail }) => Object.assign(gmail.special("\\Trash"), { hidden: true });
    const { api, account, post, pathOf, idOf, shown } = await scene({ sent: ["sent"], spam: ["junk"] }, { prepare });
    const errorOf = async (...command) => (await account.settled(await post(...command))).error.message;
    expect(await errorOf("sent", "move", { toMailboxId: await idOf("archive") })).toContain("Sent Mail");
    expect(await errorOf("sent", "destroy")).toContain("Show in IMAP");
    const body = { add: [await idOf("Work")] };
    expect((await api.request("POST", `${await pathOf("spam")}/mailboxes`, { body })).status).toBe(409);
    expect(await shown()).toEqual({ sent: ["sent"], spam: ["junk"] });
  });

  test("deleting a label keeps its mail, and an append for a second label uploads nothing", async () => {
    const { api, account, gmail, network, idOf, expectEverywhere } = await scene({ one: ["Work"] });
    await account.settled(
      await api.delete(`${account.path}/mailboxes/${await idOf("Work")}`, { deleteMessages: true }),
    );
    const [raw, { downloaded }] = [mail({ subject: "added" }), gmail];
    expect(await account.append("Büro", raw)).toBe(await account.append("inbox", raw));
    await expectEverywhere({ one: ["archive"], added: ["Büro", "inbox"] });
    expect([network.sent().filter((line) => / APPEND /.test(line)).length, gmail.downloaded]).toEqual([1, downloaded]);
  });

  test("an edited draft leaves no old version anywhere, and sending leaves Gmail's own copy alone in Sent", async () => {
    const relay = await startRelay({
      disabledCommands: ["STARTTLS"],
      allowInsecureAuth: true,
      onAuth: (_, __, done) => done(null, { user: 1 }),
    });
    const { api, account, web, network, expectEverywhere } = await scene(
      {},
      { smtp: { host: "127.0.0.1", port: relay.port, security: "none" } },
    );
    relay.onMessage = ({ raw }) =>
      web.append("sent", Buffer.concat([Buffer.from("Received: by gmail\r\n"), raw]), ["$seen"]);
    const to = [{ email: "kim@example.org" }];
    const { entityId: draftId } = await account.command("/drafts", { to, subject: "first", text: "Hm." });
    const path = `${account.path}/messages/${draftId}`;
    await account.settled(await api.put(`${account.path}/drafts/${draftId}`, { to, subject: "second", text: "Hi." }));
    await expectEverywhere({ second: ["drafts"] });

    network.clearSent();
    const sent = await account.command("/send", { draftId, bodyToken: (await api.get(path)).bodyToken });
    await relay.stop();
    await expectEverywhere({ second: ["sent"] });
    expect([sent.status, (await account.message("second")).id]).toEqual(["confirmed", draftId]);
    expect(network.sent().filter((line) => / APPEND /.test(line))).toEqual([]);
  });
});
