/** Check 5: a route's authorization entry against a token's caveats. */
import { type Action, allows, forbidden, type Grant, isMailScoped } from "../../model/grant.ts";
import type { Runtime } from "../../runtime/contract/index.ts";

/**
 * How a route holds a token to one caveat. A token with a caveat that the entry does not mention is denied.
 * - `path`, `query`: the parameter of the caveat's name must be there, and equal to it.
 * - `runtime`: the call itself refuses or narrows, or gives nothing that the caveat limits.
 */
type Enforcement = "path" | "query" | "runtime";

export type Access = {
  /** Any one of them will do; "any" admits a token with none. */
  readonly action: Action | readonly Action[] | "any";
  /** A gate is for one named resource; a filter is an aggregate read. */
  readonly mode: "gate" | "filter";
  readonly accountId?: Enforcement;
  readonly mailboxId?: Enforcement;
  readonly messageId?: Enforcement;
  readonly query?: "runtime";
};

export type Attempt = {
  readonly params: Readonly<Record<string, string | undefined>>;
  readonly query: Readonly<Record<string, unknown>>;
};

/** The caveats on mail, left to the runtime. */
export const ANY_MAIL = { mailboxId: "runtime", messageId: "runtime", query: "runtime" } as const;

/** For the account in the path. */
export function onAccount(action: Access["action"], mail: Partial<Access> = {}): Access {
  return { action, mode: "gate", accountId: "path", ...mail };
}

/** For the message in the path. */
export function onMessage(action: Access["action"]): Access {
  return onAccount(action, { ...ANY_MAIL, messageId: "path" });
}

/** For what belongs to the whole daemon, and so to no token that is limited to a part of it. */
export const MANAGE_DAEMON: Access = { action: "manage", mode: "gate" };

export async function authorize(
  runtime: Runtime,
  grant: Grant,
  access: Access | undefined,
  attempt: Attempt,
): Promise<void> {
  if (!access) throw forbidden("This route has no authorization entry.");
  const actions = [access.action].flat();
  if (!actions.some((action) => action === "any" || allows(grant, action))) {
    throw forbidden(
      `This needs the ${actions.map((action) => `"${action}"`).join(" or ")} action, which the token lacks.`,
    );
  }
  for (const axis of ["accountId", "mailboxId"] as const) checkAxis(axis, grant[axis], access[axis], attempt);
  // A message in the path meets the gate below, which also knows the token's own drafts.
  const isGated = access.messageId === "path" && attempt.params.accountId && attempt.params.messageId;
  if (!isGated) checkAxis("messageId", grant.messageId, access.messageId, attempt);
  if (grant.queries.length > 0 && !access.query) throw forbidden("This route cannot hold a token to its query caveat.");
  const { accountId, messageId } = attempt.params;
  if (accountId === undefined) return;
  if (accountId !== (grant.homeAccountId ?? accountId)) throw forbidden();
  if (messageId === undefined || access.messageId !== "path" || !isMailScoped(grant)) return;
  if (!(await runtime.passesMessageGate(grant, accountId, messageId))) throw forbidden();
}

function checkAxis(
  axis: string,
  caveat: string | null,
  enforcement: Enforcement | undefined,
  { params, query }: Attempt,
): void {
  if (caveat === null || enforcement === "runtime") return;
  if (enforcement === undefined) throw forbidden(`This route cannot hold a token to its ${axis} caveat.`);
  if (enforcement === "path" && params[axis] !== caveat) throw forbidden();
  if (enforcement === "query" && query[axis] !== caveat)
    throw forbidden(`The token is limited to one ${axis}. Pass ${axis}=${caveat}.`);
}
