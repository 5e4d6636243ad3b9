import type { Address } from "../model/address.ts";
import { wordsOf } from "../model/words.ts";
import type { Database } from "./database.ts";

export type ContactChange = {
  readonly accountId: string;
  readonly address: string;
  name: string | null;
  seen: number;
  written: number;
};

export function changeContact(db: Database, { accountId, address, name, seen, written }: ContactChange): void {
  db.run(
    `INSERT INTO contacts (account_id, address, name, words, seen, written) VALUES (?, ?, ?, ?, ?, ?)
     ON CONFLICT DO UPDATE SET seen = seen + excluded.seen, written = written + excluded.written,
       name = coalesce(name, excluded.name), words = iif(name IS NULL, excluded.words, words)`,
    accountId,
    address,
    name,
    ` ${wordsOf(`${name ?? ""} ${address}`).join(" ")}`,
    seen,
    written,
  );
  if (seen < 0) db.run("DELETE FROM contacts WHERE account_id = ? AND address = ? AND seen <= 0", accountId, address);
}

/** Those with a word that starts with each word of `typed`; first the ones whom the user writes to most. */
export function completeContacts(db: Database, accountId: string | null, typed: string, limit: number): Address[] {
  const starts = wordsOf(typed).map((word) => ` ${word}`);
  // The first word is tested apart, since that rules out most rows at a fraction of the cost.
  return db.all(
    `SELECT max(name) AS name, address AS email FROM contacts
     WHERE account_id = coalesce(?, account_id) AND instr(words, ?)
       AND NOT EXISTS (SELECT 1 FROM json_each(?) WHERE instr(words, value) = 0)
     GROUP BY address ORDER BY sum(written) DESC, sum(seen) DESC, address LIMIT ?`,
    accountId,
    starts[0] ?? " ",
    JSON.stringify(starts),
    limit,
  );
}
