export const AUTOMATION_SCHEMA = `
CREATE TABLE rules (
  id TEXT PRIMARY KEY,
  position INTEGER NOT NULL,
  rule TEXT NOT NULL              -- RuleRow
) STRICT;

CREATE TABLE webhooks (
  id TEXT PRIMARY KEY,
  sealed_secret BLOB NOT NULL,
  queued INTEGER NOT NULL DEFAULT 0,
  webhook TEXT NOT NULL           -- WebhookRow
) STRICT;

-- Each holds its own copy of the event, so that trimming the log takes nothing from the queue.
CREATE TABLE deliveries (
  webhook_id TEXT NOT NULL REFERENCES webhooks ON DELETE CASCADE,
  seq INTEGER NOT NULL,
  account_id TEXT,
  body TEXT NOT NULL,
  PRIMARY KEY (webhook_id, seq)
) STRICT;

CREATE TRIGGER delivery_added AFTER INSERT ON deliveries BEGIN
  UPDATE webhooks SET queued = queued + 1 WHERE id = new.webhook_id;
END;
CREATE TRIGGER delivery_removed AFTER DELETE ON deliveries BEGIN
  UPDATE webhooks SET queued = queued - 1 WHERE id = old.webhook_id;
END;
`;
