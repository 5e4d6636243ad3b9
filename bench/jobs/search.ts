import type { MessagePage } from "../../src/model/page.ts";
import type { Settings, Table } from "../job.ts";
import { median } from "../measure.ts";
import { casesOf } from "../search/cases.ts";
import { benchMail, LONG_THREAD_FOLDER } from "../search/mailbox.ts";
import { fasterPeer, indexedPeers } from "../search/peer-search.ts";
import { prepare } from "../search/prepare.ts";
import { measure, REQUESTS_PER_RUN, WARM_UP_REQUESTS, warmUp } from "../search/timing.ts";

const HEADLINE = /^search: (no query|(rare|common|very common) word|phrase|sender)$/;

export async function run(settings: Settings): Promise<Table> {
  const { messages, runs, scratch, kept = scratch } = settings;
  const peers = settings.peers ? await indexedPeers(kept, settings) : {};
  const prepared = await prepare(kept, benchMail(settings), settings);
  const { daemon } = prepared;
  try {
    const { items } = await daemon.api<MessagePage>("GET", `/search?q=in:${LONG_THREAD_FOLDER}`);
    const cases = casesOf(prepared, items[0]?.conversation.conversationId ?? "");
    await warmUp(daemon);
    const rows: string[][] = [];
    const ratios: number[] = [];
    for (const [name, questions] of Object.entries(cases)) {
      const { times, cpu } = await measure(daemon, questions, runs);
      const peer = await fasterPeer(
        peers,
        questions.flatMap(({ peerQuery }) => peerQuery ?? []),
        runs,
      );
      const ratio = (peer?.milliseconds ?? 0) / median(times);
      if (peer && HEADLINE.test(name)) ratios.push(ratio);
      const beside = peer ? [`${peer.milliseconds.toFixed(1)} ms (${peer.name})`, ratio.toFixed(1)] : ["", ""];
      rows.push([name, ...[median(times), Math.max(...times), cpu].map((ms) => `${ms.toFixed(2)} ms`), ...beside]);
    }
    const mean = ratios.reduce((product, ratio) => product * ratio, 1) ** (1 / ratios.length);
    if (ratios.length > 0)
      rows.splice(ratios.length, 0, ["geometric mean of the above", "", "", "", "", mean.toFixed(1)]);
    return {
      title: `Lists and searches over HTTP at ${messages.toLocaleString("en")} messages`,
      columns: ["request", "median", "slowest", "daemon's CPU", "faster peer", "times as fast"],
      rows,
      method:
        `Up to ${runs * REQUESTS_PER_RUN} requests a case on one connection, each timed to its last byte, after ` +
        `${WARM_UP_REQUESTS} searches for numbers that warm up the process. A page has 50 rows. Cases with words take ` +
        "ten in turn, chosen by the share of the mail that has them: 0.03% (rare), 5% (common), the highest (very " +
        "common), 2% (phrase), 0.5% (sender). The daemon caches no answers, though SQLite and the system cache disk " +
        "pages. Each answer was checked against a reference in memory, except the order of relevance. The account has " +
        "up to 500 folders, and a thread with 5% of the mail. The peers print only an id or a path for each hit, and " +
        "their times include starting a process.",
    };
  } finally {
    await daemon.stop();
  }
}
