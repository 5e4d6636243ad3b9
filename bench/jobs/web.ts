import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "playwright-core";
import type { ConversationPage } from "../../src/model/page.ts";
import { launchChromium } from "../../test/lab/chromium.ts";
import { type DaemonProcess, startDaemonProcess } from "../../test/lab/daemon-process.ts";
import type { Settings, Table } from "../job.ts";
import { median } from "../measure.ts";
import { type FiledMail, loadAccount } from "../search/load.ts";
import { benchMail } from "../search/mailbox.ts";
import { once } from "../search/prepare.ts";
import { scrollThrough, timeToPaint } from "../web/painting.ts";

const WORDS = ["meeting", "linux", "money", "thanks", "server", "free", "question", "the"];
/** A person's pause between two actions. */
const PAUSE_MS = 500;
const SCROLL_PARTS = 4;

export async function run(settings: Settings): Promise<Table> {
  const { messages, runs, scratch, kept = scratch } = settings;
  mkdirSync(kept, { recursive: true });
  const daemon = await startDaemonProcess(join(kept, "letterd-web"));
  const browser = await launchChromium();
  try {
    const { mailboxes } = await once(kept, "web-account", () =>
      loadAccount(daemon, "main@bench.invalid", withLargeInbox(benchMail(settings).main)),
    );
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const visit = async (path: string): Promise<void> => {
      await page.goto(daemon.url + path);
      await page.locator(".row a").first().waitFor();
    };
    await visit(`/#token=${daemon.adminToken}`);
    const times: Record<string, number[]> = {};
    for (let round = 0; round < runs; round++) {
      await visit("/inbox");
      for await (const [name, time] of actions(page, daemon)) times[name] = [...(times[name] ?? []), time];
    }
    await visit(`/mailbox/${mailboxes.Archive}`);
    const { total = 0 } = await daemon.api<ConversationPage>(
      "GET",
      `/conversations?mailboxId=${mailboxes.Archive}&total=true`,
    );
    const footprints = await scrollThrough(page, total, SCROLL_PARTS);
    return {
      title: `The web app at ${messages.toLocaleString("en")} messages`,
      columns: ["action", "median", "slowest", "page's memory"],
      rows: [
        ...Object.entries(times).map(([name, all]) => [
          name,
          ...[median(all), Math.max(...all)].map((ms) => `${Math.round(ms)} ms`),
          "",
        ]),
        ...footprints.map(({ rows, heapBytes, nodes }) => [
          `scroll through ${rows.toLocaleString("en")} rows`,
          "",
          "",
          `${(heapBytes / 1e6).toFixed(1)} MB, ${nodes} nodes`,
        ]),
      ],
      method:
        `Headless Chromium ${browser.version()} without a GPU, on the same machine as the daemon. Each action is timed ` +
        `${runs * WORDS.length} times, from the key or button going down to the end of the frame that shows the result: ` +
        "the message's text laid out, the row gone, or the daemon's first hit for the search. Each run starts from a " +
        "fresh page. A search is timed from its word's last letter. Memory is the JavaScript heap and its buffers after " +
        "a garbage collection. The inbox holds 5% of the mail, and the account has up to 500 folders.",
    };
  } finally {
    await browser.close();
    await daemon.stop();
  }
}

function* withLargeInbox(messages: Iterable<FiledMail>): Generator<FiledMail> {
  for (const message of messages) yield message.folder === "Work" ? { ...message, folder: "Inbox" } : message;
}

async function* actions(page: Page, daemon: DaemonProcess): AsyncGenerator<[string, number]> {
  const list = async (query: string): Promise<ConversationPage["items"]> =>
    (await daemon.api<ConversationPage>("GET", `/conversations?${query}`)).items;
  const timed = (act: () => Promise<unknown>, isDone: string): Promise<number> =>
    sleep(PAUSE_MS).then(() => timeToPaint(page, act, isDone));
  const press = (key: string) => (): Promise<void> => page.keyboard.press(key);
  const rowOf = (id: string | undefined): string => `.row[data-id="${id}"]`;
  const isRead = (id: string | undefined): string =>
    `location.pathname.endsWith("/${id}") && [...document.querySelectorAll(".message[data-open]")].at(-1)?.querySelector(".text-body, iframe[style]")`;
  const inbox = (await list("smartMailboxId=inbox")).map(({ conversationId }) => conversationId);
  assert(inbox.length > 3 * WORDS.length, "The inbox is too small. Use 2,000 messages or more.");

  // Every other row, since the app fetches the one below the open one ahead of time.
  for (const index of WORDS.keys()) {
    const id = inbox[2 * index + 2];
    await page.locator(rowOf(id)).scrollIntoViewIfNeeded();
    yield ["open a conversation by a click", await timed(() => page.locator(`${rowOf(id)} a`).click(), isRead(id))];
  }
  for (const index of WORDS.keys())
    yield ["open the next one with `j`", await timed(press("j"), isRead(inbox[2 * WORDS.length + index + 1]))];
  for (const _ of WORDS) {
    const id = new URL(page.url()).pathname.split("/").at(-1);
    yield ["archive the open one", await timed(press("e"), `!document.querySelector('${rowOf(id)}')`)];
    await page.locator(".message-body").last().waitFor({ state: "attached" });
  }
  await sleep(PAUSE_MS);
  const left = (await list("smartMailboxId=inbox&limit=500")).filter(({ conversationId }) =>
    inbox.includes(conversationId),
  );
  assert.equal(left.length, inbox.length - WORDS.length, "Each archived conversation must have left the inbox.");
  for (const _ of WORDS) await page.keyboard.press("z");

  for (const word of WORDS) {
    await page.getByRole("searchbox").fill(word.slice(0, -1));
    const [first] = await list(`q=${word}*&limit=1`);
    const shows = `document.querySelector('.list-scroller[aria-busy=false] .row')?.dataset.id === ${JSON.stringify(first?.conversationId)}`;
    yield ["search as you type", await timed(press(word.slice(-1)), `location.search === "?q=${word}" && ${shows}`)];
  }
}
