import { ApiError, hasCode, isRefusal, toErrorBody } from "../model/errors.ts";
import type { Outcome } from "../model/remote.ts";
import type { MessagePush, PushStep } from "../state/index.ts";
import { expand } from "../sync/compression.ts";
import type { SyncContext } from "../sync/context.ts";
import { runPass } from "../sync/pass.ts";
import { Repeats } from "./repeats.ts";

/** A command that gets no further this often in a row has failed. Being offline or throttled does not count. */
const MAX_SETBACKS = 8;

/** Pushes an account's mutations, one at a time and in order. It outlives connections, to count a command's setbacks. */
export class Pusher {
  readonly #repeats = new Repeats();
  /** `left` stands for what the last try still had to do. */
  #setbacks = { position: 0, left: "", count: 0 };

  /** Takes the oldest pending mutation to its settlement. Returns false if there is none. */
  async pushNext(context: SyncContext): Promise<boolean> {
    const { state, provider, accountId } = context;
    const mutation = await state.read.firstPendingMutation(accountId);
    if (!mutation) {
      await this.#repeats.removeDoubles(context);
      return false;
    }
    const { position } = mutation;
    if (this.#setbacks.position !== position) this.#setbacks = { position, left: "", count: 0 };
    // Until the server is within reach the mutation stays untouched, and can be cancelled.
    await provider.ready("main");
    try {
      await this.#push(context, position, mutation.push === "in_doubt");
    } catch (error) {
      if (concernsAccount(error) || ++this.#setbacks.count < MAX_SETBACKS) throw error;
      // This throws if the server has gone altogether. It also shows whether the last try went through after all.
      await runPass(context, { thorough: true, exhaustive: true });
      await state.write.planPush(position, true);
      await state.write.concludePush(position, toErrorBody(error));
    }
    return true;
  }

  async #push(context: SyncContext, position: number, wasCut: boolean): Promise<void> {
    const { write } = context.state;
    let isRepeat = wasCut;
    for (
      let step = await write.planPush(position, false);
      step.kind !== "settled";
      step = await write.planPush(position, step.kind === "look")
    ) {
      if (step.kind === "look") await look(context);
      else if ("plans" in step) {
        const left = `${step.plans.length} ${step.plans[0]?.messageId}`;
        if (left !== this.#setbacks.left) this.#setbacks = { position, left, count: 0 };
        if (isRepeat) this.#repeats.watch(step);
        isRepeat = false;
        await write.recordOutcomes(position, await pushMessages(context, step), step.keys);
      } else {
        const refusal = await pushMailbox(context, step).catch((error: unknown) => {
          if (isRefusal(error) || hasCode(error, "conflict")) return toErrorBody(error);
          throw error;
        });
        await runPass(context, { thorough: false, exhaustive: true });
        await write.concludePush(position, refusal ?? null);
      }
    }
  }
}

/** Any other command would meet the same, and the account's status says so. */
function concernsAccount(error: unknown): boolean {
  return error instanceof ApiError && (error.code === "provider_auth_failed" || error.details?.reason === "throttled");
}

/** A folder that cannot be read may hold the copy that an earlier try made, so nothing is planned without it. */
async function look(context: SyncContext): Promise<void> {
  const unreadable = await runPass(context, { thorough: true, exhaustive: true });
  if (unreadable?.details?.everRead) throw new ApiError("provider_unavailable", unreadable.message, { reason: "busy" });
}

function pushMessages({ provider, state }: SyncContext, step: MessagePush): Promise<Outcome[]> {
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
