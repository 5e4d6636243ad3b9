import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { writeMaildir } from "../../test/lab/corpus.ts";
import type { Settings } from "../job.ts";
import { median } from "../measure.ts";
import { type Command, type Indexer, mu, notmuch } from "../peers.ts";
import type { FiledMail } from "./load.ts";
import { benchMail } from "./mailbox.ts";
import { once } from "./prepare.ts";

// A shell takes the time, since starting a process from this large one would be charged to the peer.
const STOPWATCH = 'start=$EPOCHREALTIME; "$@"; echo "$start $EPOCHREALTIME" >&2';

export type Peers = Readonly<Record<string, Indexer>>;
export type PeerTime = { readonly name: string; readonly milliseconds: number };

export async function indexedPeers(dir: string, settings: Settings): Promise<Peers> {
  await once(dir, "maildir", async () => writeMaildir(join(dir, "mail"), outsideTrash(settings)));
  const peers = { mu: await mu(dir), notmuch: await notmuch(dir) };
  for (const [name, peer] of Object.entries(peers)) await once(dir, `${name}-index`, peer.index);
  return peers;
}

function* outsideTrash(settings: Settings): Generator<FiledMail> {
  for (const messages of Object.values(benchMail(settings)))
    for (const message of messages) if (message.folder !== "Trash") yield message;
}

/** The peers split words in their own ways, so a query for which one finds nothing is left out of its median. */
export async function fasterPeer(
  peers: Peers,
  queries: readonly string[],
  runs: number,
): Promise<PeerTime | undefined> {
  const results: PeerTime[] = [];
  for (const [name, peer] of Object.entries(peers)) {
    const times: number[] = [];
    for (let run = 0; run < runs; run++)
      for (const query of queries) times.push(...(await millisecondsIfFound(peer.newest(query))));
    if (times.length > 0) results.push({ name, milliseconds: median(times) });
  }
  return results.sort((a, b) => a.milliseconds - b.milliseconds)[0];
}

async function millisecondsIfFound({ tool, args }: Command): Promise<number[]> {
  const env = { ...process.env, ...tool.env };
  const { stdout, stderr } = await promisify(execFile)("bash", ["-c", STOPWATCH, "bash", tool.path, ...args], { env });
  const [start, end] = stderr.replaceAll(",", ".").trim().split(/\s/).slice(-2).map(Number);
  assert.ok(start && end, stderr);
  return stdout === "" ? [] : [(end - start) * 1000];
}
