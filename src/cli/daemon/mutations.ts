import type { Schemas } from "../../client/http.ts";
import { EXIT } from "../failure.ts";
import { note, oneLine, print, toJson } from "../terminal/output.ts";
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
    // An error on a pending mutation says why it has been put off.
    if (mutation.error === null && (attempt < FIRST_LOOK_AT_ACCOUNT || !(await seemsCutOff()))) reachedAt = Date.now();
    else if (Date.now() - reachedAt >= patienceMs) break;
  }
  return mutation;
}

/** Tells the person of anything but plain success, and sets the exit code. `took` is false if nothing came of it. */
export function reportOutcome({ clientMutationId, status, error, failures }: Mutation): { took: boolean } {
  for (const failure of failures) note(oneLine(`${failure.target}: ${failure.error.message}`));
  const reason = error && failures.length === 0 ? ` ${oneLine(error.message)}` : "";
  if (status === "pending") note(`Queued as ${clientMutationId}. The daemon will pass it to the server.${reason}`);
  else if (status === "confirmed") process.exitCode ||= failures.length > 0 ? EXIT.partial : 0;
  else if (status === "uncertain") {
    note(`letterd: It is not known whether ${clientMutationId} went through. Check before you repeat it.${reason}`);
    process.exitCode = EXIT.uncertain;
  } else {
    note(`letterd: ${clientMutationId} ${status === "failed" ? "failed" : "was cancelled"}.${reason}`);
    process.exitCode = status === "failed" ? EXIT.mailServer : EXIT.failed;
  }
  return { took: status === "pending" || status === "confirmed" };
}

/** Waits for the outcome, and prints `done` if the server has confirmed it. */
export async function finish(
  connection: Connection,
  accountId: string,
  accepted: Mutation,
  done: string,
): Promise<void> {
  const mutation = await settlement(connection, accountId, accepted);
  reportOutcome(mutation);
  if (connection.json) await print(toJson(mutation));
  else if (mutation.status === "confirmed") await print(done);
}
