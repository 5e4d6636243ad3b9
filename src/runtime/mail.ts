import { type Grant, isMailScoped } from "../model/grant.ts";
import type { PageRequest } from "../model/page.ts";
import type { StateReader } from "../state/index.ts";
import type { MailCalls } from "./contract/mail.ts";
import { needing } from "./needing.ts";
import type { Services } from "./services.ts";

export function mailCalls({ state, content }: Services, reader: StateReader): MailCalls {
  const { read, shared, scan } = reader;
  return {
    listMailboxes: needing("read", read.listMailboxes),
    pageMessages: (grant, kind, request) =>
      (isPlainMailboxPage(grant, request) ? shared : scan).messagePage(grant, kind, request),
    pageConversations: scan.conversationPage,
    getConversation: scan.conversationView,
    getConversationEnvelope: scan.envelopeOf,
    getMessage: (grant, name) => content.detail(reader, grant, name),
    getMessageReading: (grant, name) => content.reading(reader, grant, name),
    getRawMessage: (grant, name) => content.raw(grant, name),
    getAttachment: (grant, name, id) => content.attachment(grant, name, id),
    listTags: needing("read", scan.listTags),
    completeAddress: needing("read", scan.completeAddress),
    listSmartMailboxes: needing("read", scan.listSmartMailboxes),
    getSmartMailbox: needing("read", scan.readSmartMailbox),
    createSmartMailbox: needing("manage", (_, fields) => state.write.createSmartMailbox(fields)),
    changeSmartMailbox: needing("manage", (_, id, change) => state.write.changeSmartMailbox(id, change)),
    removeSmartMailbox: needing("manage", (_, id) => state.write.removeSmartMailbox(id)),
  };
}

/** Such a page is one walk along an index, which costs less than the trip to another thread. */
function isPlainMailboxPage(
  grant: Grant,
  { mailboxId, smartMailboxId, q, sort = "date", snippets }: PageRequest,
): boolean {
  return (
    mailboxId !== undefined &&
    smartMailboxId === undefined &&
    !q &&
    sort === "date" &&
    !snippets &&
    !isMailScoped(grant)
  );
}
