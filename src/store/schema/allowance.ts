/** For accounts that may download only so much in a day. */
export const ALLOWANCE_SCHEMA = `
CREATE TABLE downloads (
  account_id TEXT NOT NULL,
  hour INTEGER NOT NULL,          -- since 1970
  bytes INTEGER NOT NULL,
  PRIMARY KEY (account_id, hour)
) STRICT, WITHOUT ROWID;

-- Messages that were stored from their headers alone, and whose text is still to come.
CREATE TABLE textless (key INTEGER PRIMARY KEY, account_id TEXT NOT NULL) STRICT;
CREATE INDEX textless_by_account ON textless (account_id);
CREATE TRIGGER textless_removed AFTER DELETE ON messages BEGIN
  DELETE FROM textless WHERE key = old.key;
END;
`;
