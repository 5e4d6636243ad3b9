import assert from "node:assert/strict";
import { join } from "node:path";
import type { MessagePage } from "../../src/model/page.ts";
import { type Cyrus, type CyrusUser, startCyrus } from "../../test/lab/cyrus.ts";
import { fillInbox } from "../../test/lab/cyrus-fill.ts";
import type { Settings, Table } from "../job.ts";
import { alternate, median } from "../measure.ts";
import type { FiledMail } from "../search/load.ts";
import { once, type Prepared, prepare } from "../search/prepare.ts";
import { referenceOf } from "../search/questions.ts";
import { CONNECTIONS, type Load, requestsPerSecond } from "../search/wrk.ts";

const SECONDS = 4;
const PAGE = 50;
/** What a summary holds. */
const PROPERTIES = "threadId mailboxIds keywords subject from to cc receivedAt sentAt preview size hasAttachment".split(
  " ",
);

/** A word to search for, or null for the inbox. */
type Words = readonly (string | null)[];
type Checked = Load & { readonly smallestAnswer: number };
type JmapAnswer = { methodResponses: [string, { ids: string[]; list: unknown[] }][] };

export async function run(settings: Settings): Promise<Table> {
  const { messages, runs, scratch, kept = scratch } = settings;
  const dir = join(kept, "page-rate");
  const { server, user } = await indexedCyrus(dir, settings);
  const prepared = await prepare(dir, { main: inbox(settings) }, settings);
  try {
    const rows: string[][] = [];
    const cases: Record<string, Words> = { inbox: [null], "search for a common word": prepared.terms.common };
    for (const [name, words] of Object.entries(cases)) {
      const [letterd, cyrus] = [await letterdLoad(prepared, words), await cyrusLoad(server, user, words)];
      const rate = (load: Checked): Promise<number> => requestsPerSecond(load, SECONDS, load.smallestAnswer, scratch);
      // The first round warms both up.
      const results = await alternate(runs + 1, { letterd: () => rate(letterd), Cyrus: () => rate(cyrus) });
      const [ours = 0, theirs = 0] = results.map(([, rates]) => median(rates.slice(1)));
      rows.push([name, ours.toFixed(0), theirs.toFixed(1), (ours / theirs).toFixed(1)]);
    }
    return {
      title: `Pages a second at ${CONNECTIONS} connections, with ${messages.toLocaleString("en")} messages in the inbox`,
      columns: ["newest 50", "letterd", "Cyrus JMAP", "times as many"],
      rows,
      method:
        `The median of ${runs} runs of wrk for ${SECONDS} s, on the same cores as the server. Cyrus answers Email/query ` +
        "and Email/get in one request, for the fields of a summary, with its Xapian index built. Searches take ten " +
        "words in turn, each in 5% of the mail. Beforehand, letterd's answers were checked against a reference in " +
        "memory, and Cyrus's for having hits, since it splits and stems words in its own way.",
    };
  } finally {
    await Promise.all([prepared.daemon.stop(), server.stop()]);
  }
}

function inbox({ corpus, messages }: Settings): Iterable<FiledMail> {
  return {
    *[Symbol.iterator](): Generator<FiledMail> {
      for (const message of corpus(messages)) yield { ...message, folder: "Inbox", keywords: ["$seen"] };
    },
  };
}

async function indexedCyrus(dir: string, settings: Settings): Promise<{ server: Cyrus; user: CyrusUser }> {
  const saved = join(dir, "cyrus");
  const user = await once(saved, "cyrus-user", async () => {
    const server = await startCyrus();
    const added = await server.addUser();
    await fillInbox(server, added, inbox(settings));
    server.index();
    server.save(saved);
    await server.stop();
    return added;
  });
  return { server: await startCyrus({ saved }), user };
}

async function letterdLoad({ daemon, main, rows }: Prepared<"main">, words: Words): Promise<Checked> {
  const reference = referenceOf(rows);
  const requests = words.map((word) => ({
    path: word ? `/v1/search?q=${word}` : `/v1/accounts/${main.id}/messages?mailboxId=${main.mailboxes.Inbox}`,
  }));
  return checked(
    { url: daemon.url, authorization: `Bearer ${daemon.adminToken}`, requests },
    (page: MessagePage, turn) =>
      reference.messages("", {}, ({ terms }) => !words[turn] || terms.includes(words[turn])).check(page),
  );
}

async function cyrusLoad({ httpPort }: Cyrus, { username, password }: CyrusUser, words: Words): Promise<Checked> {
  const server = { url: `http://127.0.0.1:${httpPort}`, authorization: `Basic ${btoa(`${username}:${password}`)}` };
  const call = (...methodCalls: unknown[]): Load["requests"][number] => ({
    path: "/jmap/",
    body: JSON.stringify({ using: ["urn:ietf:params:jmap:core", "urn:ietf:params:jmap:mail"], methodCalls }),
  });
  const found = await answerTo(server, call(["Mailbox/query", { filter: { role: "inbox" } }, "a"]));
  const inMailbox = (JSON.parse(found) as JmapAnswer).methodResponses[0]?.[1].ids[0];
  const sort = [{ property: "receivedAt", isAscending: false }];
  const requests = words.map((text) =>
    call(
      ["Email/query", { filter: text ? { text } : { inMailbox }, sort, limit: PAGE }, "a"],
      ["Email/get", { "#ids": { resultOf: "a", name: "Email/query", path: "/ids" }, properties: PROPERTIES }, "b"],
    ),
  );
  return checked({ ...server, requests }, ({ methodResponses }: JmapAnswer) =>
    assert.ok(methodResponses[1]?.[1].list.length),
  );
}

async function checked<Answer>(load: Load, check: (answer: Answer, turn: number) => void): Promise<Checked> {
  const sizes: number[] = [];
  for (const [turn, request] of load.requests.entries()) {
    const answer = await answerTo(load, request);
    check(JSON.parse(answer), turn);
    sizes.push(answer.length);
  }
  return { ...load, smallestAnswer: Math.min(...sizes) };
}

async function answerTo(
  { url, authorization }: Omit<Load, "requests">,
  { path, body }: Load["requests"][number],
): Promise<string> {
  const headers = { authorization, "content-type": "application/json" };
  return (await fetch(url + path, { method: body ? "POST" : "GET", headers, body })).text();
}
