import type { Database } from "./database.ts";

/** A mailbox's set is named by its id. Most mail is read, so the unread messages are kept in place of `$seen`. */
export const UNREAD_SET = "!unread";
export const ATTACHMENT_SET = "!attachment";

export function keywordSet(keyword: string): string {
  return `#${keyword}`;
}

/** Steps from one name to the next in the index, so the cost is that of the keywords and not of the mail. */
export function keywordsInUse(db: Database): string[] {
  return db.column(
    `WITH RECURSIVE names (name) AS (
       SELECT min(name) FROM message_sets WHERE name > '#'
       UNION ALL SELECT (SELECT min(s.name) FROM message_sets s WHERE s.name > names.name) FROM names WHERE name < '$')
     SELECT substr(name, 2) FROM names WHERE name < '$'`,
  );
}
