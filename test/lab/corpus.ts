import { chownSync, mkdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { DatedMail } from "./mail.ts";

export { SPAM_ASSASSIN_SIZE, spamAssassinCorpus } from "./corpus-spam-assassin.ts";
export { syntheticCorpus } from "./corpus-synthetic.ts";

let written = 0;

/** Adds messages to a Maildir, such as a lab user's inbox. One in ten is unread and one in fifty flagged. */
export function writeMaildir(maildir: string, messages: Iterable<DatedMail>): { count: number; bytes: number } {
  for (const name of ["cur", "new", "tmp"]) mkdirSync(join(maildir, name), { recursive: true });
  const { uid, gid } = statSync(maildir);
  let count = 0;
  let bytes = 0;
  for (const { raw, date } of messages) {
    const stored = raw.toString("latin1").replaceAll("\r\n", "\n");
    const seconds = Math.floor(date.getTime() / 1000);
    const flags = (count % 50 === 0 ? "F" : "") + (count % 10 === 3 ? "" : "S");
    // With its size on disk (S) and on the wire (W) in the name, Dovecot need not read a file to list it.
    const file = join(maildir, "cur", `${seconds}.M${written++}.lab,S=${stored.length},W=${raw.length}:2,${flags}`);
    writeFileSync(file, stored, "latin1");
    chownSync(file, uid, gid);
    utimesSync(file, seconds, seconds);
    count += 1;
    bytes += stored.length;
  }
  return { count, bytes };
}
