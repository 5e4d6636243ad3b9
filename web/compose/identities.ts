import { type UseQueryOptions, useQueries } from "@tanstack/react-query";
import type { Schemas } from "../../src/client/index.ts";
import { client, useReplica } from "../app/daemon.ts";
import { queries } from "../app/queries.ts";

type Sender = Schemas["Identity"] & { readonly accountId: string };

function sendersQuery(accountId: string): UseQueryOptions<Sender[]> {
  return {
    queryKey: ["senders", accountId],
    queryFn: async () =>
      (await client.get("/v1/accounts/{accountId}/identities", { path: { accountId } })).items.map((identity) => ({
        ...identity,
        accountId,
      })),
  };
}

export function readIdentities(accountId: string): Promise<Sender[]> {
  return queries.fetchQuery(sendersQuery(accountId));
}

/** The identities of every account, each account's default first. */
export function useSenders(): Sender[] {
  return useQueries({ queries: useReplica("accounts").map(({ id }) => sendersQuery(id)) }).flatMap(
    ({ data }) => data ?? [],
  );
}
