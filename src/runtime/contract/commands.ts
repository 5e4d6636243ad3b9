import type { AppendedMessage, MailboxCommand, MessageCommand, Selection } from "../../model/commands.ts";
import type { Grant } from "../../model/grant.ts";
import type { AppendResult, MutationState, MutationStatus } from "../../model/mutation.ts";
import type { CursorList } from "../../model/page.ts";

export type MutationName = { readonly accountId: string; readonly clientMutationId: string };
export type NewMutationName = { readonly accountId: string; readonly clientMutationId: string | undefined };

/** A command answers once its intent and its local effect are durable. */
export type CommandCalls = {
  commandMessages(
    grant: Grant,
    name: NewMutationName,
    command: MessageCommand,
    selection: Selection,
  ): Promise<MutationState>;
  commandMailbox(grant: Grant, name: NewMutationName, command: MailboxCommand): Promise<MutationState>;
  appendMessages(grant: Grant, name: NewMutationName, messages: readonly AppendedMessage[]): Promise<AppendResult>;
  listMutations(
    grant: Grant,
    accountId: string,
    request: { status?: MutationStatus; kind?: string; limit?: number; cursor?: string },
  ): Promise<CursorList<MutationState>>;
  getMutation(grant: Grant, name: MutationName): Promise<MutationState>;
  cancelMutation(grant: Grant, name: MutationName): Promise<MutationState>;
  retryMutation(grant: Grant, name: MutationName): Promise<MutationState>;
};
