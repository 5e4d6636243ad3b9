import type { Grant } from "../../model/grant.ts";
import type { Database } from "../../store/database.ts";
import { lastDepartures } from "../../store/events.ts";
import { getToken } from "../../store/tokens.ts";

/** The log still describes mail that had left a token's mailbox before the token was minted. */
export function formerMailOf(db: Database, { tokenId, mailboxId }: Grant, afterSeq: number): Grant["formerMail"] {
  if (mailboxId === null) return undefined;
  const departures = lastDepartures(db, mailboxId, afterSeq, getToken(db, tokenId)?.createdAt ?? Date.now());
  return new Map(departures.map(({ subject, seq }) => [subject, seq]));
}
