import type { AccountState } from "../model/account.ts";
import type { AppendedMessage } from "../model/commands.ts";
import type { Grant } from "../model/grant.ts";
import { commandCalls } from "./commands.ts";
import type { Services } from "./services.ts";

export async function addSampleAccount(services: Services, grant: Grant): Promise<AccountState> {
  const { accounts, state } = services;
  const { SAMPLE_OWNER, sampleMail } = await import("../sample/sample-mail.ts");
  const { id: accountId } = await accounts.create(grant, { ...SAMPLE_OWNER, provider: { kind: "local" } });
  const { commandMailbox, appendMessages } = commandCalls(services, state);
  const unnamed = { accountId, clientMutationId: undefined };
  const { items } = await state.read.listMailboxes(grant, accountId);
  const idsByPath = new Map(items.map(({ id, name }) => [name, id]));

  async function mailboxIdOf(path: string): Promise<string> {
    const known = idsByPath.get(path);
    if (known) return known;
    const slash = path.lastIndexOf("/");
    const place = { name: path.slice(slash + 1), parentId: slash < 0 ? null : await mailboxIdOf(path.slice(0, slash)) };
    const id = String((await commandMailbox(grant, unnamed, { kind: "mailbox.create", ...place })).entityId);
    idsByPath.set(path, id);
    return id;
  }

  const messages: AppendedMessage[] = [];
  for (const { raw, folder, keywords, receivedAt } of await sampleMail(new Date()))
    messages.push({ bytes: raw, mailboxIds: [await mailboxIdOf(folder)], keywords, receivedAt: Number(receivedAt) });
  await appendMessages(grant, unnamed, messages);
  return accounts.sync(grant, accountId);
}
