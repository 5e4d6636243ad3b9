/** The visible state: what reads show, pending commands included. */
export const MAIL_SCHEMA = `
CREATE TABLE accounts (
  id TEXT PRIMARY KEY,
  identity TEXT NOT NULL UNIQUE,  -- the server and login, to refuse a duplicate
  sealed_config BLOB NOT NULL,    -- the provider settings with their secrets, encrypted
  details TEXT NOT NULL,          -- AccountDetails
  state TEXT,                     -- the AccountState that the log last stated
  message_version INTEGER NOT NULL,
  mailbox_version INTEGER NOT NULL
) STRICT;

CREATE TABLE mailboxes (
  id TEXT PRIMARY KEY,
  account_id TEXT NOT NULL,
  base TEXT,   -- MailboxBase; null while the server does not have it
  state TEXT   -- the MailboxState that the log last stated; null while it is not visible
) STRICT;
CREATE INDEX mailboxes_by_account ON mailboxes (account_id);

CREATE TABLE messages (
  key INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  account_id TEXT NOT NULL,
  conversation_id TEXT NOT NULL,
  mailbox_ids TEXT NOT NULL,      -- empty while a pending command hides the message
  binned INTEGER NOT NULL,        -- in no mailbox but Trash or Junk
  has_attachment INTEGER NOT NULL,
  size INTEGER NOT NULL,
  keywords TEXT NOT NULL,
  sort_from TEXT NOT NULL,
  sort_subject TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  server_id TEXT,
  facts TEXT NOT NULL             -- MessageFacts
) STRICT;
CREATE INDEX messages_by_account ON messages (account_id);
CREATE INDEX messages_by_conversation ON messages (conversation_id);
CREATE INDEX messages_by_fingerprint ON messages (fingerprint);
CREATE INDEX messages_by_server_id ON messages (server_id) WHERE server_id IS NOT NULL;
CREATE INDEX messages_by_from ON messages (sort_from);
CREATE INDEX messages_by_subject ON messages (sort_subject);
CREATE INDEX messages_by_size ON messages (size);
CREATE INDEX messages_binned ON messages (binned) WHERE binned;

-- The sets that a visible message is in, each in date order: its mailboxes and its marks.
CREATE TABLE message_sets (name TEXT NOT NULL, key INTEGER NOT NULL, PRIMARY KEY (name, key)) STRICT, WITHOUT ROWID;

CREATE TABLE message_contents (
  id INTEGER PRIMARY KEY,         -- in order of storing, so that large rows are appended and never moved
  key INTEGER NOT NULL UNIQUE,
  whole INTEGER NOT NULL,
  start INTEGER NOT NULL,         -- where the message begins in the expanded content
  text BLOB,                      -- for snippets; null where the content has it, before the message
  content BLOB NOT NULL           -- Brotli, as is the text
) STRICT;

-- Text arrives folded and segmented by foldForIndex, so the tokenizer only has to split it.
CREATE VIRTUAL TABLE message_index USING fts5(
  subject, "from", "to", cc, body, filename, list,
  content = '', contentless_delete = 1, tokenize = 'ascii'
);
INSERT INTO message_index (message_index, rank) VALUES ('hashsize', 16777216), ('automerge', 8);

CREATE TABLE conversations (
  id TEXT PRIMARY KEY,
  version INTEGER NOT NULL,
  message_count INTEGER NOT NULL,
  unread_count INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Every Message-ID that a conversation has or refers to, seen or not, as a hash.
CREATE TABLE thread_links (
  link INTEGER NOT NULL,
  account_id TEXT NOT NULL,
  conversation_id TEXT NOT NULL,
  PRIMARY KEY (link, account_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX thread_links_by_conversation ON thread_links (conversation_id);

CREATE TABLE contacts (
  account_id TEXT NOT NULL,
  address TEXT NOT NULL,          -- lower case
  name TEXT,
  words TEXT NOT NULL,            -- of the name and address, folded, each after a space
  seen INTEGER NOT NULL,          -- in how many visible messages outside Junk
  written INTEGER NOT NULL,       -- how often the user wrote to it
  PRIMARY KEY (account_id, address)
) STRICT, WITHOUT ROWID;

CREATE TABLE smart_mailboxes (id TEXT PRIMARY KEY, name TEXT NOT NULL, query TEXT NOT NULL) STRICT;
`;
