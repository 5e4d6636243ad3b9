/** Compares threads and search results with notmuch's on the SpamAssassin corpus. `--explain` lists each difference. */
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { groupBy } from "../src/model/collections.ts";
import type { MessageSummaryState } from "../src/model/message.ts";
import type { MessagePage } from "../src/model/page.ts";
import { spamAssassinCorpus, writeMaildir } from "../test/lab/corpus.ts";
import type { DaemonProcess } from "../test/lab/daemon-process.ts";
import { removeAtExit } from "../test/lab/processes.ts";
import { notmuch } from "./peers.ts";
import { filledDaemon, once } from "./search/prepare.ts";
import { parsingDigest } from "./search/reference.ts";

/** letterd's query, and notmuch's where it is spelled otherwise. A capital keeps notmuch from stemming a word. */
const QUERIES: readonly (readonly [string, string?])[] = [
  ["Kernel"],
  ["Mortgage"],
  ["Python"],
  ["Razor"],
  ["Unsubscribe"],
  ["Perl Module"],
  ["Debian OR Suse"],
  ["Linux -Windows", "Linux and not Windows"],
  ["(Dublin OR Cork) Linux", "(Dublin or Cork) and Linux"],
  ["-The", "not The"],
  ['"open source"'],
  ['"click here"'],
  ["encrypt*"],
  ["running"],
  ["Café"],
  ["2.4.18"],
  ["C++"],
  ["Don't"],
  ["公司"],
  ["from:tomwhore@slack.net"],
  ["from:yahoo.com"],
  ["to:ilug@linux.ie OR cc:ilug@linux.ie", "to:ilug@linux.ie"],
  ["subject:Spam"],
  ['subject:"new sequences window"'],
  ["body:Nigeria"],
  ["filename:Patch", "attachment:Patch"],
  ["has:attachment", "tag:attachment"],
  ["after:2002-09-01 before:2002-09-08", "date:@1030838400..@1031443199"],
  ["is:unread Apache", "tag:unread and Apache"],
  ["is:flagged -from:Com", "tag:flagged and not from:Com"],
];

const { values } = parseArgs({ options: { explain: { type: "boolean" }, keep: { type: "string" } } });
const scratch = mkdtempSync(join(tmpdir(), "letterd-compare-"));
const folder = removeAtExit(scratch);
const dir = values.keep ?? scratch;

// Each message gets a second of its own, by which both programs' answers name it. The corpus's dates move very little.
let lastSecond = 0;
const corpus = [...spamAssassinCorpus()].map(({ raw, date }, index) => {
  lastSecond = Math.max(lastSecond + 1, Math.floor(date.getTime() / 1000));
  const keywords = [...(index % 50 === 0 ? ["$flagged"] : []), ...(index % 10 === 3 ? [] : ["$seen"])];
  return { raw, date: new Date(lastSecond * 1000), folder: "Inbox", keywords };
});
const { daemon } = await filledDaemon(dir, { reader: corpus }, await parsingDigest(corpus));
await once(dir, "maildir", async () => writeMaildir(join(dir, "mail"), corpus));
const peer = await notmuch(dir);
await once(dir, "notmuch-index", async () => {
  await peer.ask("config", "set", "new.tags", "unread");
  return peer.index();
});

const everything = await search(daemon, "");
console.log(`Messages: letterd ${everything.length}, notmuch ${(await peer.ask("count", "*")).trim()}.`);
const theirThreads = (JSON.parse(await peer.ask("show", "--format=json", "--body=false", "*")) as unknown[]).map(
  (thread) => secondsIn(JSON.stringify(thread)).sort().join(),
);
const ourThreads = [...groupBy(everything, ({ conversation }) => conversation.conversationId).values()].map((thread) =>
  thread.map(secondOf).sort().join(),
);
console.log("\n| | both | only letterd | only notmuch |\n| --- | --- | --- | --- |");
report("threads", ourThreads, theirThreads);
for (const [query, theirs = query] of QUERIES) {
  const files = await peer.ask("search", "--output=files", theirs);
  report(`\`${query}\``, (await search(daemon, query)).map(secondOf), secondsIn(files));
}
await daemon.stop();
await folder.release();

async function search(from: DaemonProcess, q: string, cursor?: string): Promise<MessageSummaryState[]> {
  const query = new URLSearchParams({ q, limit: "500", ...(cursor && { cursor }) });
  const { items, nextCursor } = await from.api<MessagePage>("GET", `/search?${query}`);
  return nextCursor ? [...items, ...(await search(from, q, nextCursor))] : items;
}

function secondOf({ receivedAt }: MessageSummaryState): string {
  return String(Date.parse(receivedAt) / 1000);
}

/** A Maildir file's name starts with its second. */
function secondsIn(output: string): string[] {
  return output.match(/(?<=\/cur\/)\d+/g) ?? [];
}

function report(name: string, ours: readonly string[], theirs: readonly string[]): void {
  const [ourSet, theirSet] = [new Set(ours), new Set(theirs)];
  const onlyOurs = ours.filter((item) => !theirSet.has(item));
  const onlyTheirs = theirs.filter((item) => !ourSet.has(item));
  console.log(`| ${name} | ${ours.length - onlyOurs.length} | ${onlyOurs.length} | ${onlyTheirs.length} |`);
  if (values.explain) console.error(JSON.stringify({ name, onlyLetterd: onlyOurs, onlyNotmuch: onlyTheirs }));
}
