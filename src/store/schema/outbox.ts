export const OUTBOX_SCHEMA = `
CREATE TABLE mutations (
  position INTEGER PRIMARY KEY,   -- the order of pushing; a retry takes a new one
  account_id TEXT NOT NULL,
  holder TEXT NOT NULL,
  client_mutation_id TEXT NOT NULL,
  request_hash TEXT NOT NULL,
  kind TEXT NOT NULL,
  command TEXT NOT NULL,
  entity_id TEXT,
  status TEXT NOT NULL,
  push TEXT NOT NULL,             -- PushState
  applied_seq INTEGER NOT NULL,
  settled_seq INTEGER,
  settled_at INTEGER,
  error TEXT,
  failures TEXT NOT NULL,
  UNIQUE (account_id, client_mutation_id, holder)
) STRICT;
CREATE INDEX mutations_by_account ON mutations (account_id);
CREATE INDEX mutations_by_entity ON mutations (entity_id) WHERE entity_id IS NOT NULL;
CREATE INDEX mutations_pending ON mutations (account_id) WHERE status = 'pending';

-- A mutation's effect on one message. The row goes when the server has it, and stays for a retry if it failed.
CREATE TABLE mutation_targets (
  position INTEGER NOT NULL REFERENCES mutations ON UPDATE CASCADE ON DELETE CASCADE,
  message_id TEXT NOT NULL,
  effect TEXT NOT NULL,
  state TEXT NOT NULL,            -- TargetState
  misses INTEGER NOT NULL,        -- how often the server was not as planned
  error TEXT,
  PRIMARY KEY (position, message_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX mutation_targets_by_message ON mutation_targets (message_id);
`;
