import type { Grant } from "../../model/grant.ts";
import type { Database } from "../../store/database.ts";
import { mutationsOfEntity } from "../../store/mutations.ts";
import { isInScope } from "../scope.ts";

/**
 * The perimeter's early check on a message in the path; the call itself checks again. A token that has sent a command
 * for the message passes, so that it can repeat the move that took the message out of its scope.
 */
export function passesMessageGate(db: Database, grant: Grant, accountId: string, messageId: string): boolean {
  return (
    isInScope(db, grant, accountId, messageId) ||
    mutationsOfEntity(db, messageId).some(({ holder }) => holder === grant.holder)
  );
}
