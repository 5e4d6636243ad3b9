/** The reads that stand in for the log, at the start and after an `expired` gap. */
import { hasCode } from "../../model/errors.ts";
import { MAX_PAGE_SIZE } from "../../model/limits.ts";
import type { MutationState } from "../../model/mutation.ts";
import type { ResyncContext } from "../follow.ts";
import type { Client } from "../http.ts";
import { unlessSilent } from "../patience.ts";
import { readSnapshot } from "../snapshot.ts";
import type { AccountContents, Contents } from "./holdings.ts";

/**
 * The accounts come first, so theirs is the lowest `seq` and the one to resume from: an account that is added
 * meanwhile is then whole in the log.
 */
export async function readContents(client: Client, context: ResyncContext, holdsAll: boolean): Promise<Contents> {
  const { accountId: only, mailboxId, messageId } = context.filter;
  const query = { accountId: only };
  const accounts = await unlessSilent(context, (signal) => client.get("/v1/accounts", { query, signal }));
  const byAccount: AccountContents[] = [];
  for (const { id: accountId } of accounts.items) {
    const scope = { accountId, mailboxId, messageId };
    const mailboxes = await unlessGone(readSnapshot(client, { ...scope, objectType: "mailbox" }, context));
    if (!mailboxes) continue;
    const messages = holdsAll
      ? await unlessGone(readSnapshot(client, { ...scope, objectType: "message" }, context))
      : null;
    byAccount.push({ accountId, mailboxes, messages });
  }
  if (mailboxId !== undefined || messageId !== undefined)
    return { accounts, byAccount, smartMailboxes: { items: [], seq: 0 } };
  const counted = await unlessGone(
    unlessSilent(context, (signal) => client.get("/v1/smart-mailboxes", { query, signal })),
  );
  // No event carries the counts, so they could not be kept up.
  const items = counted?.items.map(({ unreadMessages: _, ...state }) => state) ?? [];
  return { accounts, byAccount, smartMailboxes: { items, seq: counted?.seq ?? 0 } };
}

/** Oldest first. */
export async function readPending(client: Client, context: ResyncContext, accountId: string): Promise<MutationState[]> {
  if (context.token.actions.every((action) => action === "read")) return [];
  const pending: MutationState[] = [];
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const input = { path: { accountId }, query: { status: "pending", limit: MAX_PAGE_SIZE, cursor } } as const;
    const page: { items: MutationState[]; nextCursor: string | null } | null = await unlessGone(
      unlessSilent(context, (signal) => client.get("/v1/accounts/{accountId}/mutations", { ...input, signal })),
    );
    pending.push(...(page?.items ?? []));
    cursor = page?.nextCursor ?? null;
  }
  return pending.reverse();
}

export function readMutation(
  client: Client,
  context: ResyncContext,
  path: { accountId: string; clientMutationId: string },
): Promise<MutationState | null> {
  const route = "/v1/accounts/{accountId}/mutations/{clientMutationId}";
  return unlessGone(unlessSilent(context, (signal) => client.get(route, { path, signal })));
}

/** What was removed after the accounts were listed is left out; the log then states its removal. */
function unlessGone<Result>(read: Promise<Result>): Promise<Result | null> {
  return read.catch((error: unknown) => (hasCode(error, "not_found") ? null : Promise.reject(error)));
}
