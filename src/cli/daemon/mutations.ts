import type { Schemas } from "../../client/http.ts";
import { isCutOff } from "./accounts.ts";
import type { Connection } from "./connect.ts";
import { pause } from "./sync.ts";

export type Mutation = Schemas["MutationState"];

/** By this attempt the pauses add up to most of a second, in which a healthy server settles a small command. */
const FIRST_LOOK_AT_ACCOUNT = 10;

/** Waits for the settlement. It is still pending if the server has been out of reach for `patienceMs`. */
export async function settlement(
  { client, self }: Connection,
  accountId: string,
  accepted: Mutation,
  patienceMs: number = 0,
): Promise<Mutation> {
  const path = { accountId, clientMutationId: accepted.clientMutationId };
  // A token that may not read cannot tell a slow server from an absent one.
  const seemsCutOff = async (): Promise<boolean> =>
    !self.actions.includes("read") || isCutOff(await client.get("/v1/accounts/{accountId}", { path: { accountId } }));
  let mutation = accepted;
  let reachedAt = Date.now();
  for (let attempt = 0; mutation.status === "pending"; attempt++) {
    await pause(attempt);
    mutation = await client.get("/v1/accounts/{accountId}/mutations/{clientMutationId}", { path });
    if (attempt < FIRST_LOOK_AT_ACCOUNT || !(await seemsCutOff())) reachedAt = Date.now();
    else if (Date.now() - reachedAt >= patienceMs) break;
  }
  return mutation;
}
