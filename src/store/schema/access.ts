export const ACCESS_SCHEMA = `
-- Tokens that are in force. The token itself is not stored, and a revoked one has no row.
CREATE TABLE tokens (
  id TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  holder TEXT NOT NULL,
  caveats TEXT NOT NULL,          -- those it was minted with
  created_at INTEGER NOT NULL
) STRICT;

CREATE TABLE audit (
  position INTEGER PRIMARY KEY AUTOINCREMENT,
  token_id TEXT NOT NULL,
  holder TEXT NOT NULL,
  entry TEXT NOT NULL             -- AuditEntry
) STRICT;
CREATE INDEX audit_by_token ON audit (token_id);
`;
