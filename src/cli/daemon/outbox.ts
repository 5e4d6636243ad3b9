import type { Connection } from "./connect.ts";
import type { Mutation } from "./mutations.ts";
import { pagesOf } from "./pages.ts";

export type OutboxEntry = Mutation & { readonly accountId: string };

/** What is still to happen, or may need a person's decision. */
export const OPEN_STATUSES = ["pending", "uncertain", "failed"] as const;

/** An account's mutations, newest first: with one of the statuses, or else with any. */
export async function listOutbox(
  { client }: Connection,
  accountId: string,
  statuses: readonly Mutation["status"][] | undefined,
  limit: number = Infinity,
): Promise<OutboxEntry[]> {
  const entries: OutboxEntry[] = [];
  for (const status of statuses ?? [undefined]) {
    const pages = pagesOf(limit, (paging) =>
      client.get("/v1/accounts/{accountId}/mutations", { path: { accountId }, query: { status, ...paging } }),
    );
    for await (const page of pages) entries.push(...page.map((mutation) => ({ ...mutation, accountId })));
  }
  return newestFirst(entries, limit);
}

export function newestFirst(entries: readonly OutboxEntry[], limit: number): OutboxEntry[] {
  return entries.toSorted((one, other) => other.appliedSeq - one.appliedSeq).slice(0, limit);
}

/** Such as "2 pending, 1 failed", or nothing. */
export function outboxText(entries: readonly Mutation[]): string {
  return OPEN_STATUSES.map((status) => `${entries.filter((entry) => entry.status === status).length} ${status}`)
    .filter((text) => !text.startsWith("0"))
    .join(", ");
}
