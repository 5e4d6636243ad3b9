// The two sides that change mail. Each acts on what it sees at that moment, as a person would.
import { expect } from "vitest";

const except = (values, value) => values.filter((other) => other !== value);

const CHANGES = {
  addKeyword:
    (keyword) =>
    ({ keywords }) => ({ keywords: [...keywords, keyword] }),
  removeKeyword:
    (keyword) =>
    ({ keywords }) => ({ keywords: except(keywords, keyword) }),
  move:
    (from, to) =>
    ({ folders }) => ({ folders: [...except(folders, from), to] }),
  copy:
    (to) =>
    ({ folders }) => ({ folders: [...folders, to] }),
};

/** A renamed folder keeps its first word, by which the other client finds it again. */
let renames = 0;
const renamed = (name) => `${name.split(" ")[0]} ${++renames}`;

export function apiActor({ api, account, model, mailboxIds, newMail, names, replica }) {
  /** A message may go, or move, between the read and the command. */
  const send = async (method, subpath, options) => {
    const { status, body } = await api.request(method, `${account.path}${subpath}`, options);
    expect([202, 404, 409], JSON.stringify(body)).toContain(status);
    return status === 202;
  };
  const sendOptimistically = (messageId, command) =>
    replica.command(account.id, command, { messageId }).accepted.then(
      () => true,
      (error) => void expect(["not_found", "conflict"], error.message).toContain(error.code),
    );
  const onMessage = (plan) => async (step) => {
    const subject = model.subjects[step.message % model.subjects.length];
    const message = await account.message(subject);
    if (!message) return;
    const places = message.mailboxIds.map((id) => mailboxIds.indexOf(id));
    const [kind, body, note] = plan(step, places, subject);
    const accepted = step.optimistic
      ? sendOptimistically(message.id, { kind, ...body })
      : send("POST", `/messages/${message.id}/${kind}`, { body });
    if (await accepted) note();
  };
  const noting = (subject, change) => () => model.note(subject, "api", change);

  return {
    addKeyword: onMessage(({ keyword }, _, subject) => [
      "keywords",
      { add: [keyword] },
      noting(subject, CHANGES.addKeyword(keyword)),
    ]),
    removeKeyword: onMessage(({ keyword }, _, subject) => [
      "keywords",
      { remove: [keyword] },
      noting(subject, CHANGES.removeKeyword(keyword)),
    ]),
    move: onMessage(({ folder }, [from], subject) => [
      "move",
      { fromMailboxId: mailboxIds[from], toMailboxId: mailboxIds[folder] },
      noting(subject, CHANGES.move(from, folder)),
    ]),
    copy: onMessage(({ folder }, _, subject) => [
      "mailboxes",
      { add: [mailboxIds[folder]] },
      noting(subject, CHANGES.copy(folder)),
    ]),
    unlabel: onMessage((_, [from], subject) => [
      "mailboxes",
      { remove: [mailboxIds[from]] },
      noting(subject, ({ folders }) => ({ folders: except(folders, from) })),
    ]),
    destroy: onMessage((_, [from], subject) => [
      "destroy",
      { fromMailboxId: mailboxIds[from] },
      () => model.noteRemoval(subject, "api", from),
    ]),
    async bulkRead({ folder }) {
      const messages = await account.messages({ mailboxId: mailboxIds[folder] });
      if (
        !(await send("POST", "/bulk/keywords", { body: { messageIds: messages.map(({ id }) => id), add: ["$seen"] } }))
      )
        return;
      for (const { subject } of messages) model.note(subject, "api", CHANGES.addKeyword("$seen"));
    },
    async append({ folder, replyTo }) {
      const { subject, raw } = newMail(replyTo);
      expect(
        await send("POST", `/mailboxes/${mailboxIds[folder]}/messages`, {
          body: raw,
          headers: { "content-type": "message/rfc822" },
        }),
      ).toBe(true);
      model.add(subject, "api", folder);
    },
    rename: ({ folder }) =>
      send("PATCH", `/mailboxes/${mailboxIds[folder]}`, { body: { name: renamed(names[folder]) } }),
  };
}

export function otherActor({ server, model, newMail, names, unobserved }) {
  const look = async () => {
    const { folders, messages } = await server.read();
    return { folders: names.map((name) => folders.find((folder) => folder.split(" ")[0] === name)), messages };
  };
  /** The daemon may change the server under this client's hands, which makes its command fail. */
  const attempt = (work) =>
    work().then(
      () => true,
      () => false,
    );
  const onMessage = (act) => async (step) => {
    const subject = model.subjects[step.message % model.subjects.length];
    const { folders, messages } = await look().catch(() => ({ messages: {} }));
    const own = messages[subject]?.folders;
    if (!own || own.includes(folders[step.folder])) return;
    const seen = { subject, own, from: folders.indexOf(own[0]), to: folders[step.folder] };
    if (!(await attempt(() => act(step, seen)))) model.loseTrack(subject);
  };
  const onKeyword = (kind) =>
    onMessage(async ({ keyword }, { subject, own }) => {
      model.note(subject, "other", CHANGES[kind](keyword));
      for (const folder of own) await server[kind](folder, subject, keyword);
    });
  /** A folder that changes both its name and its UIDVALIDITY unobserved is a new folder to any client. */
  const mayChange = (folder, what) => (unobserved.get(folder) ?? unobserved.set(folder, what).get(folder)) === what;
  const onFolder = (act) => (step) => attempt(async () => act((await look()).folders[step.folder], step));

  return {
    addKeyword: onKeyword("addKeyword"),
    removeKeyword: onKeyword("removeKeyword"),
    move: onMessage(({ folder }, { subject, own, from, to }) => {
      model.note(subject, "other", CHANGES.move(from, folder));
      return server.move(own[0], subject, to);
    }),
    copy: onMessage(({ folder }, { subject, own, to }) => {
      model.note(subject, "other", CHANGES.copy(folder));
      return server.copy(own[0], subject, to);
    }),
    destroy: onMessage((_, { subject, own, from }) => {
      model.noteRemoval(subject, "other", from);
      return server.expunge(own[0], subject);
    }),
    append: onFolder(async (name, { folder, replyTo }) => {
      const { subject, raw } = newMail(replyTo);
      await server.append(name, raw);
      model.add(subject, "other", folder);
    }),
    rename: onFolder((name, { folder }) => mayChange(folder, "name") && server.renameFolder(name, renamed(name))),
    renumber: onFolder((name, { folder }) => mayChange(folder, "numbers") && server.renumber?.(name)),
  };
}
