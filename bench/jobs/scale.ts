import assert from "node:assert/strict";
import { chmodSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { MailboxState } from "../../src/model/mailbox.ts";
import type { List, MessagePage } from "../../src/model/page.ts";
import { SPAM_ASSASSIN_SIZE, writeMaildir } from "../../test/lab/corpus.ts";
import { type DaemonProcess, startDaemonProcess } from "../../test/lab/daemon-process.ts";
import { type Dovecot, type LabUser, startDovecot } from "../../test/lab/dovecot.ts";
import { otherClient } from "../../test/lab/other-client.ts";
import type { Settings, Table } from "../job.ts";
import { diskBytes, median, megabytes, peakBytesOf, secondsSince } from "../measure.ts";
import { once } from "../search/prepare.ts";
import type { Query, Question } from "../search/questions.ts";
import { chooseTerms, rowsOf, type Terms } from "../search/reference.ts";
import { measure, warmUp } from "../search/timing.ts";
import { imapAccount, untilIdle } from "../sync/first-sync.ts";

type Figure = { readonly name: string; readonly value: number; readonly text: string };
/** `term` is one of the chosen terms, which every hit must have. */
type Request = { readonly path: string; readonly query: Query; readonly term?: string; readonly skip?: number };

const DEEP_ROWS = 5000;

export async function run(settings: Settings): Promise<Table> {
  const sizes = [Math.ceil(settings.messages / 10), settings.messages];
  const terms = await chooseTerms([...settings.corpus(Math.min(...sizes, SPAM_ASSASSIN_SIZE))]);
  // Dovecot may run as another user.
  chmodSync(settings.scratch, 0o755);
  const server = await startDovecot();
  try {
    const columns: Figure[][] = [];
    for (const size of sizes) columns.push(await figuresAt(size, server, terms, settings));
    const [small = [], large = []] = columns;
    return {
      title: "Ten times the mail",
      columns: ["", ...sizes.map((size) => size.toLocaleString("en")), "ratio"],
      rows: small.map(({ name, value, text }, index) => {
        const larger = large[index] as Figure;
        return [name, text, larger.text, (larger.value / value).toFixed(2)];
      }),
      method:
        "One first sync of each size, all in one inbox of a Dovecot that has already indexed it. The same daemon then " +
        "gives pages of 50, timed and chosen as in the job `search`; the figures are medians. Each store was checked to " +
        "hold every message, each page for its order, and its first and last hit for having the words.",
    };
  } finally {
    await server.stop();
  }
}

async function figuresAt(size: number, server: Dovecot, terms: Terms, settings: Settings): Promise<Figure[]> {
  const user = await userWith(size, server, settings);
  const dataDir = join(settings.scratch, `letterd-${size}`);
  const daemon = await startDaemonProcess(dataDir);
  const figures: Figure[] = [];
  try {
    const start = performance.now();
    const { id } = await daemon.api<{ id: string }>("POST", "/accounts", imapAccount(user, server.imapPort));
    await untilIdle(daemon, id);
    const [seconds, peak] = [secondsSince(start), peakBytesOf(daemon.pid)];
    figures.push({ name: "first sync", value: seconds, text: `${seconds.toFixed(1)} s` });
    figures.push({ name: "its peak memory", value: peak, text: megabytes(peak) });
    assert.equal((await daemon.api<MessagePage>("GET", "/search?total=true")).total, size);

    await warmUp(daemon);
    for (const [name, requests] of Object.entries(await requestsOf(daemon, id, terms, size))) {
      const value = median((await measure(daemon, requests.map(questionOf), settings.runs)).times);
      for (const request of requests) await checkHits(daemon, request, terms);
      figures.push({ name, value, text: `${value.toFixed(2)} ms` });
    }
  } finally {
    await daemon.stop();
  }
  const disk = await diskBytes(dataDir);
  rmSync(dataDir, { recursive: true });
  return figures.toSpliced(2, 0, { name: "disk", value: disk, text: megabytes(disk) });
}

async function userWith(
  size: number,
  server: Dovecot,
  { corpus, scratch, kept = scratch }: Settings,
): Promise<LabUser> {
  const user = server.addUser();
  const files = join(kept, `inbox-${size}`);
  await once(kept, `inbox-${size}`, async () => writeMaildir(files, corpus(size)));
  rmSync(join(user.maildir, "cur"), { recursive: true, force: true });
  symlinkSync(join(files, "cur"), join(user.maildir, "cur"));
  assert.equal(await otherClient(server, user).count("INBOX"), size);
  return user;
}

async function requestsOf(
  daemon: DaemonProcess,
  accountId: string,
  terms: Terms,
  size: number,
): Promise<Record<string, Request[]>> {
  const { items } = await daemon.api<List<MailboxState>>("GET", `/accounts/${accountId}/mailboxes`);
  const mailboxId = items.find(({ role }) => role === "inbox")?.id ?? "";
  const inbox = (query: Query, skip: number = 0): Request[] => [
    { path: `/accounts/${accountId}/messages`, query: { mailboxId, ...query }, skip },
  ];
  const search = (list: string[], spell: (term: string) => string = String): Request[] =>
    list.map((term) => ({ path: "/search", query: { q: spell(term) }, term }));
  return {
    "inbox page": inbox({}),
    "inbox page, with total": inbox({ total: "true" }),
    "inbox page, deep cursor": inbox({}, Math.min(DEEP_ROWS, Math.floor(size / 2))),
    "inbox page, by size": inbox({ sort: "size" }),
    "search: no query": [{ path: "/search", query: {} }],
    "search: rare word": search(terms.rare),
    "search: common word": search(terms.common),
    "search: very common word": search(terms.veryCommon),
    "search: phrase": search(terms.phrase, (term) => `"${term}"`),
    "search: sender": search(terms.sender, (term) => `from:${term}`),
    "search: very common word, unread": search(terms.veryCommon, (term) => `${term} is:unread`),
  };
}

function questionOf(request: Request): Question<MessagePage> {
  return {
    ...request,
    check: ({ items }) => {
      const order = items.map(({ size, receivedAt }) => (request.query.sort ? size : Date.parse(receivedAt)));
      assert.ok(items.length > 0);
      assert.deepEqual(
        order,
        order.toSorted((a, b) => b - a),
      );
    },
  };
}

async function checkHits(daemon: DaemonProcess, { path, query, term }: Request, terms: Terms): Promise<void> {
  if (term === undefined) return;
  const { items } = await daemon.api<MessagePage>("GET", `${path}?${new URLSearchParams(query)}`);
  for (const { accountId, id } of [...items.slice(0, 1), ...items.slice(-1)]) {
    const headers = { authorization: `Bearer ${daemon.adminToken}` };
    const response = await fetch(`${daemon.url}/v1/accounts/${accountId}/messages/${id}/raw`, { headers });
    const raw = Buffer.from(await response.arrayBuffer());
    const [row] = await rowsOf(accountId, [{ raw, date: new Date(), folder: "Inbox", keywords: [] }], terms);
    assert.ok(row?.terms.includes(term), `A hit for ${term} does not have it.`);
  }
}
