import { type ApiError, isRefusal, toErrorBody } from "../../model/errors.ts";
import type { CopyAddress, MessagePlan, Outcome, RemoteCopy } from "../../model/remote.ts";
import { unavailable } from "../connection-errors.ts";
import type { Connection, SetResult } from "./connection.ts";
import { type Problem, problemError } from "./errors.ts";
import type { Patch } from "./flags.ts";

/** What to do to one copy. Without a patch it is destroyed; with no mailbox left in `after`, it is no longer ours. */
export type Edit = { readonly plan: MessagePlan; readonly patch: Patch | null; readonly after: RemoteCopy };

/** Runs the edits of one push, and gathers an outcome for each plan. */
export class CopyCommands {
  readonly #connection: Connection;
  readonly #stopped = new Map<MessagePlan, Outcome>();
  readonly #changes = new Map<MessagePlan, { stored: RemoteCopy[]; removed: CopyAddress[] }>();

  constructor(connection: Connection, plans: readonly MessagePlan[]) {
    this.#connection = connection;
    for (const plan of plans) this.#changes.set(plan, { stored: [], removed: [] });
  }

  async apply(edits: readonly Edit[]): Promise<void> {
    for (const batch of await this.#connection.batches(edits, "maxObjectsInSet")) {
      const open = batch.filter(({ plan }) => !this.#stopped.has(plan));
      if (open.length > 0) await this.attempt(open, () => this.#set(open));
    }
  }

  /** A refusal stops these plans alone. Any other failure ends the push. */
  async attempt(items: readonly Pick<Edit, "plan">[], step: () => Promise<void>): Promise<void> {
    try {
      await step();
    } catch (error) {
      for (const { plan } of items) this.#refuse(plan, error as ApiError);
    }
  }

  /** A server that names an object neither as done nor as refused has left open what it did. */
  noteProblem(plan: MessagePlan, problem: Problem | undefined): void {
    if (!problem) throw unavailable("busy", "The server's answer leaves out a message.");
    if (problem.type === "notFound") this.markStale(plan);
    else this.#refuse(plan, problemError(problem));
  }

  markStale(plan: MessagePlan): void {
    this.#stopped.set(plan, { messageId: plan.messageId, kind: "stale" });
  }

  noteDone(plan: MessagePlan, after: RemoteCopy): void {
    this.#changes.get(plan)?.[after.mailboxPaths.length > 0 ? "stored" : "removed"].push(after);
  }

  outcomes(): Outcome[] {
    return [...this.#changes].map(
      ([plan, changes]) => this.#stopped.get(plan) ?? { messageId: plan.messageId, kind: "done", ...changes },
    );
  }

  async #set(edits: readonly Edit[]): Promise<void> {
    const result = await this.#connection.call<SetResult>("Email/set", {
      update: Object.fromEntries(edits.flatMap(({ after, patch }) => (patch ? [[after.remoteId, patch]] : []))),
      destroy: edits.flatMap(({ after, patch }) => (patch ? [] : after.remoteId)),
    });
    const done = new Set([...Object.keys(result.updated ?? {}), ...(result.destroyed ?? [])]);
    for (const { plan, after } of edits) {
      if (done.has(after.remoteId)) this.noteDone(plan, after);
      else this.noteProblem(plan, result.notUpdated?.[after.remoteId] ?? result.notDestroyed?.[after.remoteId]);
    }
  }

  #refuse(plan: MessagePlan, error: ApiError): void {
    if (!isRefusal(error)) throw error;
    this.#stopped.set(plan, { messageId: plan.messageId, kind: "refused", error: toErrorBody(error) });
  }
}
