/** A rule or webhook acts under the token that last shaped it, and stops when that token does. */
import type { Suspension } from "../../model/automation.ts";
import { type Action, forbidden, type Grant, isMailScoped, requireAction } from "../../model/grant.ts";
import type { Database } from "../../store/database.ts";
import { isRevoked } from "../scope.ts";

export function suspensionOf(db: Database, author: Grant): Suspension {
  if (isRevoked(db, author)) return "token_revoked";
  return author.expiresAt !== null && author.expiresAt <= Date.now() ? "token_expired" : null;
}

export function requireAuthority(grant: Grant, actions: readonly Action[], purpose: string): void {
  if (grant.accountId !== null || isMailScoped(grant))
    throw forbidden("Rules and webhooks belong to the whole daemon, and the token is limited to a part of it.");
  for (const action of ["manage", ...actions] as const) requireAction(grant, action, purpose);
}

/** Renaming, reordering or switching off takes nothing over, so it needs only `manage`. */
export function takesOver(change: { readonly enabled?: boolean }): boolean {
  return (
    change.enabled === true || Object.keys(change).some((field) => !["name", "position", "enabled"].includes(field))
  );
}
