import { type Grant, OWNER } from "../model/grant.ts";
import type { MutationState } from "../model/mutation.ts";
import { replyContextOf, saveDraft, send } from "../outbox/compose.ts";
import type { Sender, StateReader } from "../state/index.ts";
import type { NewMutationName } from "./contract/commands.ts";
import type { SendingCalls } from "./contract/sending.ts";
import type { Services } from "./services.ts";

export function sendingCalls(services: Services, { read }: StateReader): SendingCalls {
  const { state, accounts } = services;
  const queue = async (
    grant: Grant,
    name: NewMutationName,
    accept: (sender: Sender) => Promise<MutationState>,
  ): Promise<MutationState> => {
    const { accountId } = name;
    await state.read.openAccount(grant, accountId);
    // An account that was added a moment ago does not know its Drafts and Sent yet.
    if ((await state.read.knownMailboxes(accountId)).length === 0) await accounts.sync(OWNER, accountId);
    const mutation = await accept({ grant, ...name });
    accounts.wake(accountId);
    return mutation;
  };
  return {
    listIdentities: read.listIdentities,
    saveIdentity: state.write.saveIdentity,
    removeIdentity: state.write.removeIdentity,
    getReplyContext: (grant, name, mode) => replyContextOf(services, grant, name, mode),
    saveDraft: (grant, name, draftId, fields) =>
      queue(grant, name, (sender) => saveDraft(services, sender, draftId, fields)),
    removeDraft: (grant, name, draftId) =>
      queue(grant, name, (sender) => state.write.acceptDraftRemoval(sender, draftId)),
    send: (grant, name, request) =>
      queue(grant, name, (sender) => send(services, sender, request, () => accounts.requireAbleToSend(name.accountId))),
    unsubscribe: (grant, name) => services.unsubscriptions.request(grant, name),
  };
}
