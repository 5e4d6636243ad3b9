import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Dovecot, LabUser } from "../test/lab/dovecot.ts";
import { program } from "../test/lab/packages.ts";
import { type Cost, timed } from "./measure.ts";

/** An indexer of `dir`/mail, which keeps its index in `dir` too. */
export type Indexer = {
  index(): Promise<Cost>;
  /** How many message files hold the word; with no word, how many are indexed. */
  count(word?: string): Promise<number>;
};

/** Pulls every folder into `dir`/mail. */
export async function mbsync(dir: string, server: Dovecot, user: LabUser): Promise<Cost> {
  const config = join(dir, "mbsyncrc");
  mkdirSync(join(dir, "mail"), { recursive: true });
  writeFileSync(
    config,
    `FSync no

IMAPStore far
Host ${server.host}
Port ${server.imapPort}
User ${user.username}
Pass ${user.password}
SSLType None
AuthMechs LOGIN

MaildirStore near
Path "${dir}/mail/"
Inbox "${dir}/mail/INBOX"
SubFolders Verbatim

Channel all
Far :far:
Near :near:
Patterns *
Create Near
Sync Pull
SyncState *
`,
  );
  return timed(await program("mbsync", "isync"), ["--quiet", "--config", config, "all"]);
}

export async function mu(dir: string): Promise<Indexer> {
  const tool = await program("mu", "maildir-utils");
  const home = `--muhome=${join(dir, "mu")}`;
  await timed(tool, ["init", home, `--maildir=${join(dir, "mail")}`]);
  return {
    index: () => timed(tool, ["index", home, "--quiet"]),
    count: async (word = "") => lineCount((await timed(tool, ["find", home, "--fields=l", word])).stdout),
  };
}

export async function notmuch(dir: string): Promise<Indexer> {
  const tool = await program("notmuch", "notmuch");
  const file = join(dir, "notmuch-config");
  writeFileSync(file, `[database]\npath=${join(dir, "mail")}\n[new]\nignore=.mbsyncstate;.uidvalidity\n`);
  const config = `--config=${file}`;
  return {
    index: () => timed(tool, [config, "new", "--quiet"]),
    count: async (word = "*") => Number((await timed(tool, [config, "count", "--output=files", word])).stdout),
  };
}

function lineCount(text: string): number {
  return text.split("\n").length - 1;
}
