import { changeSet } from "../model/commands.ts";
import type { Destination, MessagePush } from "../state/index.ts";
import type { SyncContext } from "../sync/context.ts";
import { runPass } from "../sync/pass.ts";

const WATCH_MS = 3_600_000;

/**
 * A COPY or APPEND that was cut may still be on its way, or running, when it is repeated, and IMAP has no way to ask.
 * So the folders that a repeat filled are watched for a while, and a second copy that turns up there is removed.
 */
export class Repeats {
  #watched: (Destination & { readonly until: number })[] = [];

  watch({ kind, plans, keys }: MessagePush): void {
    const until = performance.now() + WATCH_MS;
    for (const { messageId, add } of kind === "keywords" ? [] : plans)
      for (const path of add) this.#watched.push({ key: keys.get(messageId) ?? -1, path, until });
  }

  /** Each is tried once: a copy too many is better than an account that does nothing else. */
  async removeDoubles(context: SyncContext): Promise<void> {
    if (this.#watched.length === 0) return;
    const { state, provider, accountId } = context;
    const doubles = await state.scan.doubledCopies(accountId, this.#watched);
    const doubled = new Set(doubles.map(({ key, path }) => `${key} ${path}`));
    const now = performance.now();
    this.#watched = this.#watched.filter(({ key, path, until }) => until > now && !doubled.has(`${key} ${path}`));
    if (doubles.length === 0) return;
    // Giving the copy that stays the others' keywords also proves that it is still there.
    const merged = await provider.changeKeywords(
      doubles.map(({ kept, surplus }, index) => ({
        messageId: String(index),
        copies: [kept],
        add: changeSet(
          [],
          surplus.flatMap(({ keywords }) => keywords),
          kept.keywords,
        ),
        remove: [],
      })),
    );
    await provider.changeMailboxes(
      merged.flatMap(({ kind, messageId }) => {
        const double = doubles[Number(messageId)];
        return kind === "done" && double ? { messageId, copies: double.surplus, add: [], remove: [double.path] } : [];
      }),
    );
    await runPass(context, { thorough: true, exhaustive: false });
  }
}
