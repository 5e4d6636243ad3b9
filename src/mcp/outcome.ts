import { setTimeout as sleep } from "node:timers/promises";
import Type, { type Static, type TObject } from "typebox";
import type { Schemas } from "../client/http.ts";
import { described, nullable, strict } from "../model/schema.ts";
import type { Session } from "./session.ts";
import { headerText } from "./views.ts";

const MAX_FAILURES = 50;

export const outcomeFields = {
  status: described(
    "`pending` is stored, and goes on without you. `uncertain` may have gone out: leave it to the user.",
    Type.Enum(["pending", "confirmed", "failed", "cancelled", "uncertain"]),
  ),
  error: nullable(Type.String()),
  failures: described(
    "The messages or recipients that the mail server refused.",
    Type.Array(strict({ target: Type.String(), error: Type.String() })),
  ),
};
export type Outcome = Static<TObject<typeof outcomeFields>>;

export function hasFailed({ status }: Pick<Outcome, "status">): boolean {
  return status !== "pending" && status !== "confirmed";
}

/** Gives the mail server a while to answer, so that an agent does not report a refused command as done. */
export async function outcomeOf(
  { client, signal }: Session,
  accountId: string,
  accepted: Schemas["MutationState"],
  patienceMs: number = 2000,
): Promise<Outcome> {
  const path = { accountId, clientMutationId: accepted.clientMutationId };
  const deadline = performance.now() + patienceMs;
  let mutation = accepted;
  for (let pause = 10; mutation.status === "pending" && performance.now() < deadline; pause *= 2) {
    await sleep(Math.min(pause, 500), undefined, { signal });
    // The command is stored. An error from here on would make the agent believe that it is not.
    const latest = await client
      .get("/v1/accounts/{accountId}/mutations/{clientMutationId}", { path })
      .catch(() => null);
    if (!latest) break;
    mutation = latest;
  }
  return {
    status: mutation.status,
    error: mutation.error && headerText(mutation.error.message),
    failures: mutation.failures
      .slice(0, MAX_FAILURES)
      .map(({ target, error }) => ({ target, error: headerText(error.message) })),
  };
}
