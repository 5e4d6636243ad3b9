import type {
  Composition,
  Identity,
  IdentityChange,
  ReplyContext,
  ReplyMode,
  SendRequest,
} from "../../model/compose.ts";
import type { Grant } from "../../model/grant.ts";
import type { MutationState } from "../../model/mutation.ts";
import type { List } from "../../model/page.ts";
import type { NewMutationName } from "./commands.ts";

type MessageName = { readonly accountId: string; readonly messageId: string };

export type SendingCalls = {
  listIdentities(grant: Grant, accountId: string): Promise<List<Identity>>;
  /** A null id adds one. */
  saveIdentity(grant: Grant, accountId: string, id: string | null, change: IdentityChange): Promise<Identity>;
  removeIdentity(grant: Grant, accountId: string, id: string): Promise<void>;
  getReplyContext(grant: Grant, name: MessageName, mode: ReplyMode): Promise<ReplyContext>;
  /** A null id creates one. */
  saveDraft(grant: Grant, name: NewMutationName, draftId: string | null, fields: Composition): Promise<MutationState>;
  removeDraft(grant: Grant, name: NewMutationName, draftId: string): Promise<MutationState>;
  send(grant: Grant, name: NewMutationName, request: SendRequest): Promise<MutationState>;
  unsubscribe(grant: Grant, name: MessageName): Promise<void>;
};
