import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Dovecot, LabUser } from "../test/lab/dovecot.ts";
import { type Program, program } from "../test/lab/packages.ts";
import { type Cost, timed } from "./measure.ts";

/** An indexer of `dir`/mail, which keeps its index in `dir` too. */
export type Indexer = {
  index(): Promise<Cost>;
  /** How many message files hold the word; with no word, how many are indexed. */
  count(word?: string): Promise<number>;
  /** The command line that prints one line for each of the newest 50 hits. */
  newest(query: string): Command;
};

export type Command = { readonly tool: Program; readonly args: readonly string[] };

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
  if (!existsSync(join(dir, "mu"))) await timed(tool, ["init", home, `--maildir=${join(dir, "mail")}`]);
  return {
    index: () => timed(tool, ["index", home, "--quiet"]),
    count: async (word = "") => lineCount((await timed(tool, ["find", home, "--fields=l", word])).stdout),
    newest: (query) => ({
      tool,
      args: ["find", home, "--fields=l", "--maxnum=50", "--sortfield=date", "--reverse", query],
    }),
  };
}

export async function notmuch(dir: string): Promise<Indexer & { ask(...args: string[]): Promise<string> }> {
  const tool = await program("notmuch", "notmuch");
  const file = join(dir, "notmuch-config");
  writeFileSync(file, `[database]\npath=${join(dir, "mail")}\n[new]\nignore=.mbsyncstate;.uidvalidity\n`);
  const config = `--config=${file}`;
  return {
    ask: async (...args) => (await timed(tool, [config, ...args])).stdout,
    index: () => timed(tool, [config, "new", "--quiet"]),
    count: async (word = "*") => Number((await timed(tool, [config, "count", "--output=files", word])).stdout),
    newest: (query) => ({ tool, args: [config, "search", "--output=messages", "--limit=50", query || "*"] }),
  };
}

function lineCount(text: string): number {
  return text.split("\n").length - 1;
}
