import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SPAM_ASSASSIN_SIZE } from "../../test/lab/corpus.ts";
import { type DaemonProcess, startDaemonProcess } from "../../test/lab/daemon-process.ts";
import type { Settings } from "../job.ts";
import { type FiledMail, type LoadedAccount, loadAccount } from "./load.ts";
import { chooseTerms, parsingDigest, type Row, rowsOf, type Terms } from "./reference.ts";

const SCHEMA = new URL("../../dist/store/schema/", import.meta.url);

/** By the name of each account. */
type Mail<Name extends string> = Readonly<Record<Name, Iterable<FiledMail>>>;
type Reference = { readonly terms: Terms; readonly rows: Row[] };
type Filled<Name extends string> = Record<Name, LoadedAccount> & { readonly daemon: DaemonProcess };
export type Prepared<Name extends string = "main" | "side"> = Filled<Name> & Reference;

/** A daemon that holds the mail, and the reference for its answers. The caller stops the daemon. */
export async function prepare<Name extends string>(
  dir: string,
  mail: Mail<Name>,
  settings: Settings,
): Promise<Prepared<Name>> {
  const sample = [...settings.corpus(Math.min(settings.messages, SPAM_ASSASSIN_SIZE))];
  const parsing = await parsingDigest(sample);
  const reference = await once(dir, `reference-${parsing}`, async (): Promise<Reference> => {
    const terms = await chooseTerms(sample);
    const rows: Row[][] = [];
    for (const name in mail) rows.push(await rowsOf(name, mail[name], terms));
    return { terms, rows: rows.flat() };
  });
  return { ...(await filledDaemon(dir, mail, parsing)), ...reference };
}

/** A store that an earlier run left in `dir` is used again, unless the schema or `parsing` has changed since. */
export async function filledDaemon<Name extends string>(
  dir: string,
  mail: Mail<Name>,
  parsing: string,
): Promise<Filled<Name>> {
  const schema = createHash("sha256").update(parsing);
  for (const file of readdirSync(SCHEMA).filter((name) => name.endsWith(".js")))
    schema.update(readFileSync(new URL(file, SCHEMA)));
  const step = `store-${schema.digest("hex").slice(0, 8)}`;
  const folder = join(dir, "letterd");
  if (!existsSync(join(folder, `${step}.json`))) rmSync(folder, { recursive: true, force: true });
  const accounts = await once(folder, step, async () => {
    const loader = await startDaemonProcess(join(folder, "data"));
    const loaded = {} as Record<Name, LoadedAccount>;
    for (const name in mail) loaded[name] = await loadAccount(loader, `${name}@bench.invalid`, mail[name]);
    await loader.stop();
    return loaded;
  });
  return { ...accounts, daemon: await startDaemonProcess(join(folder, "data")) };
}

/** Does a slow step, or gives its result from an earlier run. */
export async function once<Result>(dir: string, step: string, work: () => Promise<Result>): Promise<Result> {
  const file = join(dir, `${step}.json`);
  if (!existsSync(file)) {
    process.stderr.write(`Preparing the ${step}\n`);
    mkdirSync(dir, { recursive: true });
    writeFileSync(file, JSON.stringify(await work()));
  }
  return JSON.parse(readFileSync(file, "utf8"));
}
