import type { ImapFlowError, MailboxObject } from "imapflow";
import { groupBy } from "../../model/collections.ts";
import { hasCode, toErrorBody } from "../../model/errors.ts";
import type { Server } from "../../model/provider-config.ts";
import type { CopyAddress, MessagePlan, Outcome, RemoteCopy, Survey } from "../../model/remote.ts";
import type { Session } from "./connection.ts";
import { imapError } from "./errors.ts";
import { surveyedUidValidity } from "./survey.ts";
import { uidOf } from "./uids.ts";

/** One copy of one message that a step is about. */
export type Item = { readonly plan: MessagePlan; readonly copy: RemoteCopy };

export type OpenFolder = { readonly mailbox: MailboxObject; readonly items: ReadonlyMap<number, Item> };

/**
 * Carries many plans through a few steps, a folder at a time. A plan that is stale or refused in one step takes no
 * part in later ones, so a source is never removed unless its copy was made.
 */
export class CopyCommands {
  readonly #session: Session;
  readonly #server: Server;
  readonly #surveyed: Survey | undefined;
  readonly #stopped = new Map<MessagePlan, Outcome>();
  readonly #unlocated = new Set<MessagePlan>();
  readonly #changes = new Map<MessagePlan, { stored: RemoteCopy[]; removed: CopyAddress[] }>();

  constructor(session: Session, server: Server, surveyed: Survey | undefined, plans: readonly MessagePlan[]) {
    this.#surveyed = surveyed;
    this.#session = session;
    this.#server = server;
    for (const plan of plans) this.#changes.set(plan, { stored: [], removed: [] });
  }

  /** Runs `step` in each folder that holds some of the items, on those whose UIDs still mean what they did. */
  async inFolders(
    items: readonly Item[],
    access: "read" | "write",
    step: (folder: OpenFolder) => Promise<void>,
  ): Promise<void> {
    for (const [path, all] of groupBy(items, ({ copy }) => copy.collection)) {
      const group = all.filter(({ plan }) => !this.#stopped.has(plan));
      if (group.length === 0) continue;
      await this.attempt(group, async () => {
        const mailbox = await this.#session.open(path, access);
        const current = new Map<number, Item>();
        for (const item of group) {
          const uid = uidOf(item.copy.remoteId, mailbox.uidValidity);
          if (uid === null) this.markStale(item);
          else current.set(uid, item);
        }
        if (current.size > 0) await step({ mailbox, items: current });
      });
    }
  }

  /** A refusal ends the plans that `work` was for. A lost connection ends the whole push. */
  async attempt(items: readonly Pick<Item, "plan">[], work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (thrown) {
      if (!this.#session.client.usable) throw thrown;
      const error = imapError(thrown as ImapFlowError, this.#server);
      if (!hasCode(error, "conflict") && !hasCode(error, "provider_error")) throw error;
      for (const { plan } of items.filter((item) => !this.#stopped.has(item.plan))) {
        const { messageId } = plan;
        this.#stopped.set(
          plan,
          error.code === "conflict"
            ? { messageId, kind: "stale" }
            : { messageId, kind: "refused", error: toErrorBody(error) },
        );
      }
    }
  }

  /** A server answers OK for a UID that is gone (RFC 9051 6.4.9), so only a search shows that it is there. */
  async requirePresent({ items }: OpenFolder): Promise<void> {
    const present = new Set<number>();
    for (const uid of this.#session.uidSets(items.keys()))
      for (const found of await this.#session.search({ uid, deleted: false })) present.add(found);
    for (const [uid, item] of items) if (!present.has(uid)) this.markStale(item);
  }

  /** A MOVE that ends in NO may have moved some messages (RFC 6851 3.3). The next sync shows where those are. */
  async orPartly<Result>(folder: OpenFolder, move: Promise<Result>): Promise<Result> {
    try {
      return await move;
    } catch (error) {
      if (this.#session.client.usable) await this.requirePresent(folder);
      throw error;
    }
  }

  refuse({ plan }: Item, message: string): void {
    const error = { code: "provider_error", message } as const;
    if (!this.#stopped.has(plan)) this.#stopped.set(plan, { messageId: plan.messageId, kind: "refused", error });
  }

  markStale({ plan }: Pick<Item, "plan">): void {
    this.#stopped.set(plan, { messageId: plan.messageId, kind: "stale" });
  }

  markUnlocated({ plan }: Pick<Item, "plan">): void {
    this.#unlocated.add(plan);
  }

  noteStored({ plan }: Pick<Item, "plan">, copy: RemoteCopy): void {
    this.#changes.get(plan)?.stored.push(copy);
  }

  /** Under another UIDVALIDITY than the survey's, the path may now be that of a different folder. */
  noteCreated(item: Pick<Item, "plan">, copy: RemoteCopy): void {
    const validity = surveyedUidValidity(this.#surveyed, copy.collection);
    if (validity === null || uidOf(copy.remoteId, validity) === null) this.markUnlocated(item);
    else this.noteStored(item, copy);
  }

  noteRemoved({ plan, copy }: Item): void {
    this.#changes.get(plan)?.removed.push(copy);
  }

  outcomes(): Outcome[] {
    return [...this.#changes].map(([plan, changes]) => {
      const { messageId } = plan;
      return (
        this.#stopped.get(plan) ??
        (this.#unlocated.has(plan) ? { messageId, kind: "unlocated" } : { messageId, kind: "done", ...changes })
      );
    });
  }
}

export function itemsOf(plans: readonly MessagePlan[]): Item[] {
  return plans.flatMap((plan) => plan.copies.map((copy) => ({ plan, copy })));
}
