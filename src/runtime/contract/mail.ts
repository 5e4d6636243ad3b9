import type { Address } from "../../model/address.ts";
import type { Encoded } from "../../model/encoded.ts";
import type { Grant } from "../../model/grant.ts";
import type { CountedSmartMailbox, MailboxState, SmartMailboxState } from "../../model/mailbox.ts";
import type {
  ConversationEnvelope,
  ConversationView,
  MessageDetailState,
  MessageReading,
  TagUse,
} from "../../model/message.ts";
import type { ConversationPage, List, MessagePage, PageRequest } from "../../model/page.ts";

type MessageName = { readonly accountId: string; readonly messageId: string };
type SavedSearch = { readonly name: string; readonly query: string };

export type MailCalls = {
  listMailboxes(grant: Grant, accountId: string): Promise<List<MailboxState>>;
  pageMessages(
    grant: Grant,
    kind: "mailbox" | "smartMailbox" | "search",
    request: PageRequest,
  ): Promise<Encoded<MessagePage>>;
  pageConversations(grant: Grant, request: PageRequest): Promise<Encoded<ConversationPage>>;
  getConversation(grant: Grant, id: string): Promise<Encoded<ConversationView>>;
  getConversationEnvelope(grant: Grant, id: string): Promise<ConversationEnvelope>;
  getMessage(grant: Grant, name: MessageName): Promise<MessageDetailState>;
  getMessageReading(grant: Grant, name: MessageName): Promise<MessageReading>;
  getRawMessage(grant: Grant, name: MessageName): Promise<Uint8Array>;
  getAttachment(
    grant: Grant,
    name: MessageName,
    id: string,
  ): Promise<{ filename: string | null; contentType: string; content: Uint8Array }>;
  listTags(grant: Grant, request: { accountId?: string; mailboxId?: string }): Promise<List<TagUse>>;
  completeAddress(grant: Grant, request: { q?: string; accountId?: string; limit?: number }): Promise<List<Address>>;
  listSmartMailboxes(grant: Grant, accountId: string | undefined): Promise<List<CountedSmartMailbox>>;
  getSmartMailbox(grant: Grant, id: string, accountId: string | undefined): Promise<CountedSmartMailbox>;
  createSmartMailbox(grant: Grant, fields: SavedSearch): Promise<SmartMailboxState>;
  changeSmartMailbox(grant: Grant, id: string, change: Partial<SavedSearch>): Promise<SmartMailboxState>;
  removeSmartMailbox(grant: Grant, id: string): Promise<void>;
};
