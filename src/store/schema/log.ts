export const LOG_SCHEMA = `
-- Single values, as JSON: the settings, counters and the log's floor.
CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT, WITHOUT ROWID;

-- One row for each start of the daemon. A seq in no range is not from this log.
CREATE TABLE seq_ranges (first INTEGER PRIMARY KEY, last INTEGER NOT NULL) STRICT;

CREATE TABLE events (
  seq INTEGER PRIMARY KEY,
  topic TEXT NOT NULL,
  account_id TEXT,
  occurred_at INTEGER NOT NULL,
  subject TEXT NOT NULL,
  cause TEXT,
  mailbox_ids TEXT,
  payload TEXT NOT NULL
) STRICT;
`;
