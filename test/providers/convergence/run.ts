import { expect } from "vitest";
import { mail } from "../../lab/mail.ts";
import { addAccount } from "../../support/account.ts";
import { daemonView } from "../server-view.ts";
import { apiActor, otherActor } from "./actors.ts";
import { libraryReplicas } from "./library.ts";
import { Model } from "./model.ts";
import { byId, caughtUp, liveReplica, snapshotOf } from "./replicas.ts";
import { FIRST_MESSAGES, FOLDERS } from "./steps.ts";

/** Plays one sequence on a new account, and checks at each rest and at the end that all views agree. */
export async function runSequence(daemon, lab, steps) {
  const { api } = daemon;
  const { newAccount, server, network } = await lab.newUser();
  const model = new Model(lab.exclusiveTrash ? FOLDERS.indexOf("trash") : null);
  let made = 0;
  const newMail = (replyTo) => {
    const subject = `mail ${made++}`;
    return {
      subject,
      raw: mail({
        subject,
        messageId: `${made - 1}@lab.test`,
        ...(replyTo !== undefined && { inReplyTo: `${replyTo}@lab.test` }),
      }),
    };
  };
  for (const name of FOLDERS.slice(2)) await server.createFolder(name);
  while (made < FIRST_MESSAGES) {
    const { subject, raw } = newMail();
    await server.append("inbox", raw);
    model.add(subject, null, 0);
  }

  const account = await addAccount(api, newAccount);
  const mailboxIds = await Promise.all(FOLDERS.map(async (name) => (await account.mailbox(name)).id));
  let catchUp = await snapshotOf(api, account.id);
  const live = await liveReplica(api, account.id, catchUp);
  const library = await libraryReplicas(daemon, account.id, mailboxIds[0]);
  const ids = new Map((await account.messages()).map(({ subject, id }) => [subject, id]));
  const unobserved = new Map();
  let offline = false;

  const sync = () => expect.poll(async () => (await api.request("POST", `${account.path}/sync`)).status).toBe(200);
  async function rest() {
    offline = false;
    network.refuse(false);
    const checkLibrary = library.prepareCheck();
    await sync();
    await expect
      .poll(async () => (await api.get(`${account.path}/mutations`, { status: "pending" })).items)
      .toEqual([]);
    await sync();

    unobserved.clear();

    const onServer = await server.read();
    const distinct = Object.entries(onServer.messages).map(([subject, state]) => [
      subject,
      { ...state, folders: [...new Set(state.folders)] },
    ]);
    expect(await daemonView(account)).toEqual({ ...onServer, messages: Object.fromEntries(distinct) });
    const [messages, mailboxes] = [await account.messages(), await account.mailboxes()];
    const places = mailboxIds
      .map((id) => mailboxes.find((mailbox) => mailbox.id === id))
      .map((mailbox) => mailbox?.role ?? mailbox?.name);
    expect(places, "a mailbox lost its id").not.toContain(undefined);
    model.check((subject) => {
      const state = onServer.messages[subject];
      return state && { ...state, folders: state.folders.map((name) => places.indexOf(name)).sort() };
    });
    for (const { subject, id } of messages)
      expect(id, `the id of "${subject}"`).toBe(ids.get(subject) ?? ids.set(subject, id).get(subject));
    for (const { id, totalMessages, unreadMessages } of mailboxes) {
      const inside = messages.filter(({ mailboxIds }) => mailboxIds.includes(id));
      expect([totalMessages, unreadMessages]).toEqual([
        inside.length,
        inside.filter(({ keywords }) => !keywords.includes("$seen")).length,
      ]);
    }

    const objects = byId([...messages, ...mailboxes]);
    catchUp = await caughtUp(api, account.id, catchUp);
    expect(catchUp.objects).toEqual(objects);
    expect((await snapshotOf(api, account.id)).objects).toEqual(objects);
    await expect.poll(live.objects).toEqual(objects);
    await checkLibrary(objects);
  }

  const scene = { api, account, server, model, mailboxIds, newMail, names: FOLDERS, unobserved };
  const actors = {
    api: apiActor({ ...scene, replica: library.sender }),
    other: otherActor(scene),
    world: {
      rest,
      cut: () => network.cut(),
      cutAfterPush: () => void network.cutAfter(lab.pushPattern),
      cutBeforePush: () => void network.cutBefore(lab.pushPattern),
      toggleNetwork() {
        offline = !offline;
        network.refuse(offline);
      },
      disturbReplicas: library.disturb,
      restart: () => daemon.restart().then(live.resume),
    },
  };
  try {
    for (const step of steps) await actors[step.by][step.kind](step);
    await rest();
  } finally {
    live.close();
    library.close();
    await api.delete(account.path);
    await network.stop();
  }
}
