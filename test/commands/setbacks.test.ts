import { describe, expect, onTestFinished, test, vi } from "vitest";
import { mail } from "../lab/mail.ts";
import { silenceLimits } from "../lab/silence.ts";
import { imapScenes } from "../support/imap-scene.ts";
import { jmapScenes } from "../support/jmap-scene.ts";

/** Asking for a sync ends the pause after each failure. */
async function hurried({ api, account }, { clientMutationId }) {
  const read = () => api.get(`${account.path}/mutations/${clientMutationId}`);
  await expect
    .poll(async () => (await api.request("POST", `${account.path}/sync`).then(read)).status)
    .not.toBe("pending");
  return read();
}

async function append({ api, account, idOf }, raw) {
  const options = { body: raw, headers: { "content-type": "message/rfc822" } };
  return (await api.request("POST", `${account.path}/mailboxes/${await idOf("archive")}/messages`, options)).body;
}

describe("on IMAP", () => {
  const scene = imapScenes();

  test("a command that always times out fails, and the next goes on", async () => {
    const expire = silenceLimits();
    const made = await scene({ INBOX: ["one"] });
    const { network, send, onServer } = made;
    const stall = () =>
      network
        .stallAfter(/ APPEND /)
        .then(() => expire(network.port))
        .then(stall);
    stall();
    const stuck = await append(made, mail({ text: "word ".repeat(2000) }));
    const next = (await send("one", "keywords", { add: ["$seen"] })).body;
    expect([(await hurried(made, stuck)).status, (await hurried(made, next)).status]).toEqual(["failed", "confirmed"]);
    expect(await onServer()).toEqual({ one: { folders: ["inbox"], keywords: ["$seen"] } });
  });

  test("a command waits however often the server is out of reach, or asks for a pause", async () => {
    const made = await scene({ INBOX: ["one"] });
    const { api, account, network, send, goOffline } = made;
    await goOffline();
    const { body } = await send("one", "keywords", { add: ["$seen"] });
    for (let tries = 0; tries < 10; tries += 1) {
      expect((await api.request("POST", `${account.path}/sync`)).status).toBe(503);
      network.answer(/UID STORE/, "NO [THROTTLED] Slow down");
    }
    network.refuse(false);
    expect((await hurried(made, body)).status).toBe("confirmed");
  });

  test("a command that is cut again and again, and gets further each time, is confirmed", async () => {
    const folders = Object.fromEntries(Array.from({ length: 10 }, (_, index) => [`F${index}`, [`m${index}`]]));
    const made = await scene(folders);
    const { api, account, network, idOf, onServer } = made;
    for (const _ in folders) network.cutAfter(/UID MOVE/);
    const messageIds = (await account.messages()).map(({ id }) => id);
    const move = await api.post(`${account.path}/bulk/move`, { messageIds, toMailboxId: await idOf("archive") });
    expect((await hurried(made, move)).status).toBe("confirmed");
    expect(Object.values(await onServer()).flatMap(({ folders }) => folders)).toEqual(Array(10).fill("archive"));
  });

  test("a command whose last try went through unanswered is confirmed", async () => {
    const made = await scene({ INBOX: ["one"] });
    for (let tries = 1; tries < 8; tries += 1) made.network.cutBefore(/UID MOVE/);
    made.network.cutAfter(/UID MOVE/);
    const { body } = await made.send("one", "move", { toMailboxId: await made.idOf("archive") });
    expect((await hurried(made, body)).status).toBe("confirmed");
  });

  test.each([
    [
      "COPY",
      /UID COPY/,
      ["archive", "inbox"],
      async ({ send, idOf }) => (await send("one", "mailboxes", { add: [await idOf("archive")] })).body,
    ],
    ["APPEND", /^last line/, ["archive"], (made) => append(made, "Subject: one\r\n\r\nlast line")],
  ])("a %s that the server carries out after it was repeated leaves one copy", async (name, line, folders, command) => {
    const made = await scene({ INBOX: name === "COPY" ? ["one"] : [], Archive: ["twin"] });
    const { account, network, other, send, onServer } = made;
    await other.copy("Archive", "twin", "Archive");
    const held = network.cutInFlight(line);
    expect((await account.settled(await command(made))).status).toBe("confirmed");
    await account.settled((await send("one", "keywords", { add: ["$seen"] })).body);
    await (await held)();
    expect((await onServer()).one.folders).toEqual(["archive", ...folders]);
    const { id } = await account.message("one");
    await account.sync();
    await expect.poll(onServer, { interval: 100, timeout: 10_000 }).toEqual({
      one: { folders, keywords: ["$seen"] },
      twin: { folders: ["archive", "archive"], keywords: [] },
    });
    await account.sync();
    expect(await account.message("one")).toMatchObject({ id, keywords: ["$seen"] });
  });

  test("a COPYUID that names other mail does not turn later commands on that", async () => {
    const { account, network, send, idOf, onServer } = await scene({ INBOX: ["moved"], Archive: ["bystander"] });
    const garbled = network.garble(/UID MOVE/, /(COPYUID \d+ 1) 2/, "$1 1");
    await account.settled((await send("moved", "move", { toMailboxId: await idOf("archive") })).body);
    await garbled;
    await account.settled((await send("moved", "destroy")).body);
    expect(Object.keys(await onServer())).toEqual(["bystander"]);
  });

  test("a MOVE that is refused halfway fails only the messages that stayed", async () => {
    const dialect = () => ({
      async command(text, ask) {
        if (!text.startsWith("UID MOVE 1:2")) return ask(text);
        return [...(await ask(text.replace("1:2", "1"))).slice(0, -1), "NO [OVERQUOTA] No room for more"];
      },
    });
    const { account, idOf, onServer } = await scene({ INBOX: ["first", "second"] }, { dialect });
    const { failures } = await account.command("/bulk/move", { q: "in:inbox", toMailboxId: await idOf("archive") });
    expect(failures.map(({ target }) => target)).toEqual([(await account.message("second")).id]);
    expect(await onServer()).toMatchObject({ first: { folders: ["archive"] }, second: { folders: ["inbox"] } });
    expect((await account.message("first")).mailboxIds).toEqual([await idOf("archive")]);
  });

  test("a COPYUID with a range from high to low swaps no messages", async () => {
    const { account, network, send, idOf, onServer } = await scene({ INBOX: ["first", "second"] });
    const garbled = network.garble(/UID MOVE/, /(COPYUID \d+ 1:2) 1:2/, "$1 2:1");
    await account.command("/bulk/move", { q: "in:inbox", toMailboxId: await idOf("archive") });
    await garbled;
    await account.settled((await send("first", "destroy")).body);
    expect(Object.keys(await onServer())).toEqual(["second"]);
  });
});

describe("on JMAP", () => {
  const scene = jmapScenes();
  const destroy = async ({ api, pathOf }) => api.post(`${await pathOf("one")}/destroy`, {});

  test.each([
    [
      "an upload that always gets a 5xx",
      (made) => append(made, mail()),
      ({ network }) => network.intercept(/upload/, () => ({ status: 500 })),
    ],
    [
      "a command whose look at its messages is always refused",
      destroy,
      ({ network }) =>
        network.intercept(/Email\/get/, ({ args }, forward) => (args.ids.length > 0 ? { status: 403 } : forward())),
    ],
    [
      "a command that always times out",
      destroy,
      ({ network }) => {
        vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"], shouldAdvanceTime: true });
        onTestFinished(() => vi.useRealTimers());
        network.intercept(/Email\/set/, ({ args }, forward) =>
          args.destroy.length > 0 ? new Promise(() => vi.advanceTimersByTime(100_000)) : forward(),
        );
      },
    ],
  ])("%s fails, and the next goes on", async (_, command, disturb) => {
    const made = await scene({ INBOX: ["one", "two"] });
    const { api, account, pathOf, onServer } = made;
    disturb(made);
    const stuck = await command(made);
    const next = await api.post(`${await pathOf("two")}/keywords`, { add: ["$seen"] });
    const status = async () => (await api.get(`${account.path}/mutations/${next.clientMutationId}`)).status;
    for (let tries = 0; tries < 100 && (await status()) === "pending"; tries += 1)
      await api.request("POST", `${account.path}/sync`);
    vi.useRealTimers();
    expect([await status(), (await account.settled(stuck)).status]).toEqual(["confirmed", "failed"]);
    expect(Object.keys(await onServer())).toEqual(["one", "two"]);
  });
});
