import { ApiError, hasCode, toErrorBody } from "../model/errors.ts";
import type { Outcome } from "../model/remote.ts";
import type { PushStep } from "../state/index.ts";
import { expand } from "../sync/compression.ts";
import type { SyncContext } from "../sync/context.ts";
import { runPass } from "../sync/pass.ts";

/** A command that the server puts off, or hangs up on, this often in a row has failed. Being offline does not count. */
const MAX_SETBACKS = 8;

/** Pushes an account's mutations, one at a time and in order. It outlives connections, to count a command's setbacks. */
export class Pusher {
  #setbacks = { position: 0, count: 0 };

  /** Takes the oldest pending mutation to its settlement. Returns false if there is none. */
  async pushNext(context: SyncContext): Promise<boolean> {
    const { state, provider, accountId } = context;
    const mutation = await state.read.firstPendingMutation(accountId);
    if (!mutation) return false;
    const { position } = mutation;
    if (this.#setbacks.position !== position) this.#setbacks = { position, count: 0 };
    // Until the server is within reach the mutation stays untouched, and can be cancelled.
    await provider.ready("main");
    try {
      await push(context, position);
    } catch (error) {
      const isSetback =
        !(error instanceof ApiError) || ["busy", "disconnected"].includes(String(error.details?.reason));
      if (!isSetback || ++this.#setbacks.count < MAX_SETBACKS) throw error;
      await runPass(context, { thorough: true, exhaustive: true });
      await state.write.concludePush(position, toErrorBody(error));
    }
    return true;
  }
}

async function push(context: SyncContext, position: number): Promise<void> {
  const { write } = context.state;
  for (
    let step = await write.planPush(position, false);
    step.kind !== "settled";
    step = await write.planPush(position, step.kind === "look")
  ) {
    if (step.kind === "look") await look(context);
    else if ("plans" in step) await write.recordOutcomes(position, await pushMessages(context, step), step.keys);
    else {
      const refusal = await pushMailbox(context, step).catch((error: unknown) => {
        if (hasCode(error, "provider_error") || hasCode(error, "conflict")) return toErrorBody(error);
        throw error;
      });
      await runPass(context, { thorough: false, exhaustive: true });
      await write.concludePush(position, refusal ?? null);
    }
  }
}

/** A folder that cannot be read may hold the copy that an earlier try made, so nothing is planned without it. */
async function look(context: SyncContext): Promise<void> {
  const unreadable = await runPass(context, { thorough: true, exhaustive: true });
  if (unreadable?.details?.everRead) throw new ApiError("provider_unavailable", unreadable.message, { reason: "busy" });
}

function pushMessages(
  { provider, state }: SyncContext,
  step: Extract<PushStep, { plans: unknown }>,
): Promise<Outcome[]> {
  if (step.kind === "append")
    return provider.append(step.plans, async (messageId) =>
      expand(await state.read.contentAt(step.keys.get(messageId))),
    );
  return step.kind === "keywords" ? provider.changeKeywords(step.plans) : provider.changeMailboxes(step.plans);
}

function pushMailbox({ provider }: SyncContext, step: Extract<PushStep, { kind: `mailbox.${string}` }>): Promise<void> {
  switch (step.kind) {
    case "mailbox.create":
      return provider.createMailbox(step.name, step.parentPath);
    case "mailbox.rename":
      return provider.renameMailbox(step.path, step.name, step.parentPath);
    case "mailbox.delete":
      return provider.deleteMailbox(step.path, step.withMessages);
  }
}
