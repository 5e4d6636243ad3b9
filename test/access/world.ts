import { afterAll, beforeAll, beforeEach } from "vitest";
import { mail } from "../lab/mail.ts";
import { addAccount, localAccount } from "../support/account.ts";
import { startTestDaemon } from "../support/daemon.ts";

/** Creates a mailbox and gives its id. */
export async function addMailbox(account, name) {
  return (await account.command("/mailboxes", { name })).entityId;
}

/** Adds a message to a mailbox, and gives every id by which a request can name it. */
export async function addPlace(api, account, mailbox, fields) {
  const attachments = [{ filename: "note.txt", content: "A note." }];
  const messageId = await account.append(mailbox, mail({ attachments, ...fields }));
  const { conversation, mailboxIds, subject } = await api.get(`${account.path}/messages/${messageId}`);
  const { conversationId } = conversation;
  return {
    accountId: account.id,
    mailboxId: mailboxIds[0],
    messageId,
    conversationId,
    subject,
    ids: { conversations: conversationId },
  };
}

/** Three messages in local accounts: `inside`, `beside` it in another mailbox, and `abroad` in another account. */
export async function plantWorld(api) {
  const [home, other] = [await addAccount(api, localAccount()), await addAccount(api, localAccount())];
  await addMailbox(home, "Shared");
  await addMailbox(home, "Private");
  await addMailbox(other, "Private");
  return {
    home,
    other,
    inside: await addPlace(api, home, "Shared", { subject: "inside" }),
    beside: await addPlace(api, home, "Private", { subject: "beside" }),
    abroad: await addPlace(api, other, "Private", { subject: "abroad" }),
  };
}

/** One daemon with that mail for all of a file's tests. Both objects are empty until a test runs. */
export function sharedWorld() {
  const [daemon, world] = [{}, {}];
  beforeAll(async () => void Object.assign(daemon, await startTestDaemon()));
  // Planting polls, which Vitest does not allow in `beforeAll`.
  beforeEach(async () => {
    if (!world.home) Object.assign(world, await plantWorld(daemon.api));
  });
  afterAll(() => daemon.stop());
  return { daemon, world };
}
