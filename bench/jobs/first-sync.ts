import { rmSync } from "node:fs";
import { join } from "node:path";
import { writeMaildir } from "../../test/lab/corpus.ts";
import { type Dovecot, type LabUser, startDovecot } from "../../test/lab/dovecot.ts";
import type { Settings, Table } from "../job.ts";
import { alternate, megabytes } from "../measure.ts";
import { type Indexer, mbsync, mu, notmuch } from "../peers.ts";
import {
  COLUMNS,
  cells,
  checked,
  DEEP_WORD,
  imapAccount,
  mailToSync,
  type Outcome,
  syncLetterd,
} from "../sync/first-sync.ts";

type Source = { readonly server: Dovecot; readonly user: LabUser };

/** notmuch takes over twice as long as mu, so on more mail it would only make the job slow. */
const NOTMUCH_UP_TO = 50_000;

export async function run(settings: Settings): Promise<Table> {
  const { messages, runs, scratch } = settings;
  const server = await startDovecot();
  try {
    const source = { server, user: server.addUser() };
    const { bytes } = writeMaildir(source.user.maildir, mailToSync(settings));
    // Builds Dovecot's index and brings every file into the page cache.
    await mbsync(join(scratch, "warm-up"), server, source.user);
    rmSync(join(scratch, "warm-up"), { recursive: true });

    const results = await alternate(runs, {
      "mbsync, then mu index": checked(settings, (dir) => syncPeers(dir, source, mu)),
      ...(settings.messages <= NOTMUCH_UP_TO && {
        "mbsync, then notmuch new": checked(settings, (dir) => syncPeers(dir, source, notmuch)),
      }),
      letterd: checked(settings, (dir) => syncLetterd(dir, imapAccount(source.user, server.imapPort))),
    });
    return {
      title: `First sync of ${messages.toLocaleString("en")} messages (${megabytes(bytes)}), until all is searchable`,
      columns: ["program", ...COLUMNS],
      rows: results.map(([name, all]) => [name, ...cells(all)]),
      method:
        `Median of ${runs} alternating runs against one warmed Dovecot on loopback, which shares the cores. ` +
        "mbsync runs with `FSync no`. The peers' times include starting their processes; letterd's runs from adding " +
        "the account until it is idle. Memory is the peak resident size of the largest process, and disk is mail plus " +
        "index after exit. Every run was checked to hold every message and to find a word from the end of a long body.",
    };
  } finally {
    await server.stop();
  }
}

async function syncPeers(dir: string, source: Source, setUp: (dir: string) => Promise<Indexer>): Promise<Outcome> {
  const pull = await mbsync(dir, source.server, source.user);
  const indexer = await setUp(dir);
  const index = await indexer.index();
  return {
    seconds: pull.seconds + index.seconds,
    peakBytes: Math.max(pull.peakBytes, index.peakBytes),
    indexed: await indexer.count(),
    deepHits: await indexer.count(DEEP_WORD),
  };
}
