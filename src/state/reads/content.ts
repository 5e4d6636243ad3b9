import { notFound } from "../../model/errors.ts";
import { type Grant, requireAction } from "../../model/grant.ts";
import type { MessageSummaryState } from "../../model/message.ts";
import { messageSummary } from "../../model/projections.ts";
import type { StoredContent } from "../../model/records.ts";
import type { CopyAddress } from "../../model/remote.ts";
import { isTextless } from "../../store/allowance.ts";
import { getCollection } from "../../store/collections.ts";
import { completeContent, getContent } from "../../store/contents.ts";
import { copiesOfMessage } from "../../store/copies.ts";
import type { Database } from "../../store/database.ts";
import { getMessage } from "../../store/messages.ts";
import { messageOpener } from "../scope.ts";
import type { Transaction } from "../transaction.ts";

export type OpenedMessage = {
  readonly summary: MessageSummaryState;
  readonly content: StoredContent;
  readonly textless: boolean;
};

export function openMessage(db: Database, grant: Grant, accountId: string, messageId: string): OpenedMessage {
  requireAction(grant, "read", "Reading a message");
  const record = messageOpener(db, grant, accountId)(messageId);
  return { summary: messageSummary(record), content: contentOf(db, messageId), textless: isTextless(db, record.key) };
}

export function contentOf(db: Database, messageId: string): StoredContent {
  return contentAt(db, getMessage(db, messageId)?.key);
}

/** For a command that refers to a message and shows the caller nothing of it. */
export function contentInScope(db: Database, grant: Grant, accountId: string, messageId: string): StoredContent {
  return contentAt(db, messageOpener(db, grant, accountId)(messageId).key);
}

export function contentAt(db: Database, key: number | undefined): StoredContent {
  const content = getContent(db, key ?? -1);
  if (!content) throw notFound("message");
  return content;
}

/** Where the server may have the message. */
export function addressesOf(db: Database, messageId: string): CopyAddress[] {
  return copiesOfMessage(db, messageId).flatMap(({ collectionId, remoteId }) => {
    const collection = getCollection(db, collectionId)?.path;
    return collection == null ? [] : [{ collection, remoteId }];
  });
}

export function cacheWholeMessage(tx: Transaction, messageId: string, compressed: Uint8Array): void {
  completeContent(tx.db, getMessage(tx.db, messageId)?.key ?? -1, compressed);
}
