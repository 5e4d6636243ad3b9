import assert from "node:assert/strict";
import type { Address } from "../../src/model/address.ts";
import type { CountedSmartMailbox, MailboxState } from "../../src/model/mailbox.ts";
import type { ConversationEnvelope, ConversationView, TagUse } from "../../src/model/message.ts";
import type { List, MessagePage } from "../../src/model/page.ts";
import { LONG_THREAD_FOLDER } from "./mailbox.ts";
import type { Prepared } from "./prepare.ts";
import { type Query, type Question, type Reference, referenceOf, type Wanted } from "./questions.ts";

/** By name, the variants of each case. */
export type Cases = Record<string, readonly Question[]>;

const unbinned: Wanted = ({ folder }) => folder !== "Trash";
const unread: Wanted = ({ keywords }) => !keywords.includes("$seen");
const flagged: Wanted = ({ keywords }) => keywords.includes("$flagged");
const has =
  (term: string): Wanted =>
  (row) =>
    unbinned(row) && row.terms.includes(term);
const within =
  (folder: string): Wanted =>
  (row) =>
    row.folder === folder;
const both =
  (first: Wanted, second: Wanted): Wanted =>
  (row) =>
    first(row) && second(row);

export function casesOf(prepared: Prepared, longThreadId: string): Cases {
  const reference = referenceOf(prepared.rows);
  return {
    ...searchCases(prepared, reference),
    ...pageCases(prepared, reference),
    ...otherCases(prepared, reference, longThreadId),
  };
}

function searchCases({ terms, rows, side }: Prepared, { messages, count }: Reference): Cases {
  const search = (q: string, wanted: Wanted, query: Query = {}, skip: number = 0): Question =>
    messages("/search", { q, ...query }, both(unbinned, wanted), skip);
  const beside = (q: string, wanted: Wanted, peerQuery: string = q): Question => ({ ...search(q, wanted), peerQuery });
  const words = (list: string[], query: Query): Question[] => list.map((term) => search(term, has(term), query));
  const narrowed = (filter: string, wanted: Wanted): Question[] =>
    terms.veryCommon.map((term) => search(`${term} ${filter}`, both(has(term), wanted)));
  const lacks =
    (term: string): Wanted =>
    (row) =>
      !row.terms.includes(term);
  const large = rows.map(({ size }) => size).sort((a, b) => b - a)[30] ?? 0;
  return {
    "search: no query": [beside("", unbinned)],
    "search: rare word": terms.rare.map((term) => beside(term, has(term))),
    "search: common word": terms.common.map((term) => beside(term, has(term))),
    "search: very common word": terms.veryCommon.map((term) => beside(term, has(term))),
    "search: phrase": terms.phrase.map((term) => beside(`"${term}"`, has(term))),
    "search: sender": terms.sender.map((term) => beside(`from:${term}`, has(term))),
    "search: Chinese word": terms.cjk.map((term) => search(term.replace(" ", ""), has(term))),
    "search: negation alone": terms.veryCommon.map((term) => beside(`-${term}`, lacks(term), `not ${term}`)),
    "search: first four letters of a word": words(terms.prefix, {}),
    "search: rare word or rare tag": terms.rare.map((term) =>
      search(`${term} OR tag:tag0`, (row) => has(term)(row) || row.keywords.includes("tag0")),
    ),
    "search: size alone": [search(`larger:${large}`, ({ size }) => size > large)],
    "search: very common word, rare tag": narrowed("tag:tag0", ({ keywords }) => keywords.includes("tag0")),
    "search: very common word, small mailbox": narrowed("in:Folder7", within("Folder7")),
    "search: very common word, small account": narrowed(`account:${side.id}`, ({ account }) => account === "side"),
    "search: very common word, unread": narrowed("is:unread", unread),
    "search: rare word, inboxes": terms.rare.map((term) =>
      search(`${term} in:inbox`, both(has(term), within("Inbox"))),
    ),
    "search: common word, snippets": words(terms.common, { snippets: "true" }),
    "search: common word, total": words(terms.common, { total: "true" }),
    "search: very common word, total": words(terms.veryCommon, { total: "true" }),
    "search: very common word, deep cursor": terms.veryCommon
      .slice(0, 2)
      .map((term) => search(term, has(term), {}, count(has(term)) >> 1)),
    ...Object.fromEntries(
      ["from", "subject", "size", "relevance"].flatMap((sort) => [
        [`search: common word, by ${sort}`, words(terms.common, { sort })],
        [`search: very common word, by ${sort}`, words(terms.veryCommon, { sort })],
      ]),
    ),
  };
}

function pageCases({ terms, rows, main }: Prepared, { messages, conversations }: Reference): Cases {
  const mailbox = (folder: string, query: Query = {}, skip: number = 0): Question =>
    messages(
      `/accounts/${main.id}/messages`,
      { mailboxId: main.mailboxes[folder] ?? "", ...query },
      within(folder),
      skip,
    );
  const threads = (query: Query, wanted: Wanted, skip: number = 0): Question =>
    conversations("/conversations", query, both(unbinned, wanted), skip);
  const smart = (id: string, wanted: Wanted): Question =>
    messages(`/smart-mailboxes/${id}/messages`, {}, both(unbinned, wanted));
  const smallFolders = Object.keys(main.mailboxes).filter((name) => /^Folder\d$/.test(name));
  return {
    "account: all messages": [messages(`/accounts/${main.id}/messages`, {}, ({ account }) => account === "main")],
    "mailbox: huge, with total": [mailbox("Archive", { total: "true" })],
    "mailbox: huge, deep cursor": [mailbox("Archive", {}, rows.length >> 1)],
    "mailbox: small": smallFolders.map((folder) => mailbox(folder)),
    "mailbox: small, by subject": smallFolders.map((folder) => mailbox(folder, { sort: "subject" })),
    ...Object.fromEntries(
      ["from", "subject", "size"].flatMap((sort) => [
        [`mailbox: huge, by ${sort}`, [mailbox("Archive", { sort })]],
        [`mailbox: 5% of the mail, by ${sort}`, [mailbox("Work", { sort })]],
      ]),
    ),
    "mailbox: huge, by from, deep cursor": [mailbox("Archive", { sort: "from" }, rows.length >> 2)],
    "smart mailbox: all inboxes": [smart("inbox", within("Inbox"))],
    "smart mailbox: unread, flagged": [smart("unread", unread), smart("flagged", flagged)],
    "conversations: all": [threads({}, unbinned)],
    "conversations: all, total": [threads({ total: "true" }, unbinned)],
    "conversations: all inboxes": [threads({ smartMailboxId: "inbox" }, within("Inbox"))],
    "conversations: common word": terms.common.map((q) => threads({ q }, has(q))),
    "conversations: very common word, page 2": terms.veryCommon.map((q) => threads({ q }, has(q), 50)),
    "conversations: deep cursor": [threads({}, unbinned, rows.length >> 3)],
    "long thread: in a list": [
      threads({ mailboxId: main.mailboxes[LONG_THREAD_FOLDER] ?? "" }, within(LONG_THREAD_FOLDER)),
    ],
  };
}

function otherCases({ terms, main }: Prepared, { messages, count }: Reference, longThreadId: string): Cases {
  const ask = <Answer, Seen>(path: string, see: (answer: Answer) => Seen, expected: Seen, query?: Query): Question => ({
    path,
    query,
    check: (answer: Answer) => assert.deepEqual(see(answer), expected),
  });
  const unreadIn = (wanted: Wanted): number => count(both(both(unbinned, unread), wanted));
  const threadLength = count(within(LONG_THREAD_FOLDER));
  const thread = `/conversations/${longThreadId}`;
  return {
    "long thread: envelope": [
      ask(`${thread}/envelope`, (envelope: ConversationEnvelope) => envelope.messageCount, threadLength),
    ],
    "long thread: view": [ask(thread, (view: ConversationView) => view.messages.length, threadLength)],
    "long thread: page of thread:": [messages("/search", { q: `thread:${longThreadId}` }, within(LONG_THREAD_FOLDER))],
    "smart mailboxes, with counts": [
      ask(
        "/smart-mailboxes",
        ({ items }: List<CountedSmartMailbox>) => items.map(({ unreadMessages }) => unreadMessages),
        [within("Inbox"), unread, flagged].map(unreadIn),
      ),
    ],
    "smart mailbox: one, with count": [
      ask("/smart-mailboxes/inbox", (box: CountedSmartMailbox) => box.unreadMessages, unreadIn(within("Inbox"))),
    ],
    mailboxes: [
      ask(
        `/accounts/${main.id}/mailboxes`,
        ({ items }: List<MailboxState>) => items.reduce((sum, { totalMessages }) => sum + (totalMessages ?? 0), 0),
        count(({ account }) => account === "main"),
      ),
    ],
    tags: [
      ask(
        "/tags",
        ({ items }: List<TagUse>) => items.reduce((sum, { totalMessages }) => sum + totalMessages, 0),
        count(({ keywords }) => keywords.some((keyword) => keyword.startsWith("tag"))),
      ),
    ],
    "address completion": terms.sender.map((q) =>
      ask("/addresses", ({ items }: List<Address>) => items.some(({ email }) => email === q), true, { q }),
    ),
    "typed read: two searches": terms.common.map((term) => {
      const queries = [term, `${term} is:flagged`];
      const pages = [has(term), both(has(term), flagged)].map((wanted) => messages("", {}, wanted));
      return {
        path: "/read",
        body: { calls: queries.map((q) => ({ id: q, op: "search", args: { q } })) },
        check: ({ results }: { results: { result: MessagePage }[] }) => {
          assert.equal(results.length, pages.length);
          for (const [index, { result }] of results.entries()) pages[index]?.check(result);
        },
      };
    }),
  };
}
