import type { MutationState } from "../model/mutation.ts";
import { appendMessages } from "../outbox/append.ts";
import type { StateReader } from "../state/index.ts";
import type { CommandCalls } from "./contract/commands.ts";
import type { SendingCalls } from "./contract/sending.ts";
import { sendingCalls } from "./sending.ts";
import type { Services } from "./services.ts";

export function commandCalls(services: Services, reader: StateReader): CommandCalls & SendingCalls {
  const { state, parsers, accounts } = services;
  const { read, scan } = reader;
  const { write } = state;
  const queue = async <Accepted extends MutationState>(
    { accountId }: { accountId: string },
    accepted: Promise<Accepted>,
  ): Promise<Accepted> => {
    const mutation = await accepted;
    accounts.wake(accountId);
    return mutation;
  };
  return {
    ...sendingCalls(services, reader),
    commandMessages: (grant, name, command, selection) =>
      queue(name, write.acceptMessageCommand({ grant, ...name }, command, selection)),
    commandMailbox: (grant, name, command) => queue(name, write.acceptMailboxCommand({ grant, ...name }, command)),
    appendMessages: (grant, name, messages) =>
      queue(name, appendMessages(state, parsers, { grant, ...name }, messages)),
    listMutations: scan.listMutations,
    getMutation: (grant, { accountId, clientMutationId }) => read.readMutation(grant, accountId, clientMutationId),
    cancelMutation: (grant, name) => queue(name, write.cancelMutation(grant, name.accountId, name.clientMutationId)),
    retryMutation: (grant, name) => queue(name, write.retryMutation(grant, name.accountId, name.clientMutationId)),
  };
}
