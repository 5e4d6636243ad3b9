/** The server's last known state. The terms are those of model/remote.ts. */
export const SYNC_SCHEMA = `
CREATE TABLE collections (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  account_id TEXT NOT NULL,
  path TEXT,                      -- null once the server no longer has it
  mailbox_id TEXT,
  cursor TEXT,
  version TEXT,
  initial INTEGER NOT NULL,       -- its next listing is old mail, not news
  copies INTEGER NOT NULL DEFAULT 0,
  wanted INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX collections_by_account ON collections (account_id);

CREATE TABLE copies (
  collection_id INTEGER NOT NULL,
  remote_id TEXT NOT NULL,
  rank INTEGER NOT NULL,          -- 0 from the push that made it until the collection's next check
  state TEXT NOT NULL,            -- CopyState
  message_id TEXT,                -- null until it has been fetched
  keywords TEXT,
  mailbox_ids TEXT,
  arrives_after INTEGER,          -- null for old mail; else, received after this, an unknown message is an arrival
  PRIMARY KEY (collection_id, remote_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX copies_by_message ON copies (message_id) WHERE message_id IS NOT NULL;
CREATE INDEX copies_unchecked ON copies (collection_id) WHERE rank = 0;
CREATE INDEX copies_in_transit ON copies (collection_id, state, arrives_after IS NOT NULL, rank) WHERE state <> 'present';

CREATE TRIGGER copy_added AFTER INSERT ON copies BEGIN
  UPDATE collections SET copies = copies + 1, wanted = wanted + (new.state = 'wanted') WHERE id = new.collection_id;
END;
CREATE TRIGGER copy_changed AFTER UPDATE OF state ON copies WHEN (old.state = 'wanted') <> (new.state = 'wanted') BEGIN
  UPDATE collections SET wanted = wanted + iif(new.state = 'wanted', 1, -1) WHERE id = new.collection_id;
END;
CREATE TRIGGER copy_removed AFTER DELETE ON copies BEGIN
  UPDATE collections SET copies = copies - 1, wanted = wanted - (old.state = 'wanted') WHERE id = old.collection_id;
END;

-- Messages that left the server. One that comes back has its old id and is no arrival.
CREATE TABLE tombstones (
  account_id TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  server_id TEXT,
  message_id TEXT NOT NULL,
  buried_at INTEGER NOT NULL,
  PRIMARY KEY (account_id, fingerprint)
) STRICT, WITHOUT ROWID;
CREATE INDEX tombstones_by_server_id ON tombstones (account_id, server_id) WHERE server_id IS NOT NULL;

-- The newest refresh token of each OAuth grant whose server has replaced the one in an account's settings.
CREATE TABLE rotated_tokens (
  grant_name TEXT PRIMARY KEY,
  sealed BLOB NOT NULL,
  rotated_at INTEGER NOT NULL
) STRICT;
`;
