export const SENDING_SCHEMA = `
-- Servers never change a message, so each save of a draft, and the form in which it is sent, is a message row of its
-- own. One of them has the id that clients know, and the others are hidden.
CREATE TABLE versions (
  key INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
  draft_id TEXT NOT NULL,
  position INTEGER NOT NULL,      -- higher is newer
  holder TEXT,                    -- who wrote it; null for another mail program
  drafts_id TEXT NOT NULL,        -- the Drafts mailbox
  kept TEXT,                      -- a Placement in which it shows whether or not the server has it
  sent_link INTEGER               -- the hash of the Message-ID under which it is sent
) STRICT;
CREATE INDEX versions_by_draft ON versions (draft_id, position);
CREATE INDEX versions_kept ON versions (key) WHERE kept IS NOT NULL;
CREATE INDEX versions_by_sent_link ON versions (sent_link) WHERE sent_link IS NOT NULL;

-- How far a send has come. The row stays after a failure, for a retry, until the draft changes.
CREATE TABLE sends (
  position INTEGER PRIMARY KEY REFERENCES mutations ON UPDATE CASCADE ON DELETE CASCADE,
  draft_id TEXT NOT NULL UNIQUE,
  phase TEXT NOT NULL,            -- SendPhase
  due_at INTEGER NOT NULL,
  details TEXT NOT NULL
) STRICT;
CREATE INDEX sends_by_due_at ON sends (due_at);
`;
