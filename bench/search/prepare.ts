import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SPAM_ASSASSIN_SIZE } from "../../test/lab/corpus.ts";
import type { DaemonProcess } from "../../test/lab/daemon-process.ts";
import type { Settings } from "../job.ts";
import { type LoadedAccount, loadAccount } from "./load.ts";
import { benchMail } from "./mailbox.ts";
import { chooseTerms, type Row, rowsOf, type Terms } from "./reference.ts";

export type Prepared = Record<"main" | "side", LoadedAccount> & { readonly terms: Terms; readonly rows: Row[] };

/** Fills the daemon and works out the reference, unless an earlier run has left them in `dir`. */
export async function prepare(daemon: DaemonProcess, dir: string, settings: Settings): Promise<Prepared> {
  const { main, side } = benchMail(settings);
  const accounts = await once(dir, "accounts", async () => ({
    main: await loadAccount(daemon, "main@bench.invalid", main),
    side: await loadAccount(daemon, "side@bench.invalid", side),
  }));
  const reference = await once(dir, "reference", async () => {
    const terms = await chooseTerms([...settings.corpus(Math.min(settings.messages, SPAM_ASSASSIN_SIZE))]);
    return { terms, rows: [...(await rowsOf("main", main, terms)), ...(await rowsOf("side", side, terms))] };
  });
  return { ...accounts, ...reference };
}

/** Does a slow step, or gives its result from an earlier run. */
export async function once<Result>(dir: string, step: string, work: () => Promise<Result>): Promise<Result> {
  const file = join(dir, `${step}.json`);
  if (!existsSync(file)) {
    process.stderr.write(`Preparing the ${step}\n`);
    writeFileSync(file, JSON.stringify(await work()));
  }
  return JSON.parse(readFileSync(file, "utf8"));
}
