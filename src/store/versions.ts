import type { Placement } from "../model/commands.ts";
import { type Database, fromJson, toJson } from "./database.ts";

export type VersionRow = {
  readonly key: number;
  readonly draftId: string;
  readonly position: number;
  readonly holder: string | null;
  readonly draftsId: string;
  readonly kept: Placement | null;
  readonly sentLink: number | null;
};

/** `messageId` is what its message row is called at present. */
export type Version = VersionRow & { readonly messageId: string };

const SELECT = `SELECT key, draft_id AS draftId, position, holder, drafts_id AS draftsId, kept, sent_link AS sentLink,
  id AS messageId FROM versions JOIN messages USING (key)`;

function select(db: Database, clause: string, value: string | number): Version[] {
  const rows = db.all<Omit<Version, "kept"> & { kept: string | null }>(`${SELECT} WHERE ${clause}`, value);
  return rows.map((row) => ({ ...row, kept: fromJson(row.kept) }));
}

export function getVersion(db: Database, key: number): Version | undefined {
  return select(db, "key = ?", key)[0];
}

export function versionOfMessage(db: Database, messageId: string): Version | undefined {
  return select(db, "id = ?", messageId)[0];
}

export function versionSentAs(db: Database, link: number): Version | undefined {
  return select(db, "sent_link = ?", link)[0];
}

/** Newest first. */
export function versionsOf(db: Database, draftId: string): Version[] {
  return select(db, "draft_id = ? ORDER BY position DESC", draftId);
}

/** Those of the account that show in a mailbox where the server may not have them. */
export function keptVersions(db: Database, accountId: string): Version[] {
  return select(db, "kept IS NOT NULL AND +account_id = ?", accountId);
}

export function insertVersion(db: Database, version: VersionRow): void {
  db.run(
    "INSERT INTO versions (key, draft_id, position, holder, drafts_id, kept, sent_link) VALUES (?, ?, ?, ?, ?, ?, ?)",
    version.key,
    version.draftId,
    version.position,
    version.holder,
    version.draftsId,
    toJson(version.kept),
    version.sentLink,
  );
}

export function setKept(db: Database, key: number, kept: Placement | null): void {
  db.run("UPDATE versions SET kept = ? WHERE key = ?", toJson(kept), key);
}

export function deleteVersion(db: Database, key: number): void {
  db.run("DELETE FROM versions WHERE key = ?", key);
}

/** Copies and pending effects stay with the content that they are about. */
export function exchangeMessageIds(db: Database, left: string, right: string): void {
  const rename = (from: string, to: string): void => {
    db.run("UPDATE messages SET id = ? WHERE id = ?", to, from);
    db.run("UPDATE copies SET message_id = ? WHERE message_id = ?", to, from);
    db.run("UPDATE mutation_targets SET message_id = ? WHERE message_id = ?", to, from);
  };
  rename(left, "~");
  rename(right, left);
  rename("~", right);
}
