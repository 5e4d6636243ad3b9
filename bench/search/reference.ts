/** What the right answers are worked out from: every message, parsed outside the daemon and held in an array. */
import { createHash } from "node:crypto";
import type { IndexedMessage, SearchText } from "../../src/model/records.ts";
import { wordsOf } from "../../src/model/words.ts";
import { indexMessage } from "../../src/sync/index-message.ts";
import type { DatedMail } from "../../test/lab/mail.ts";
import type { FiledMail } from "./load.ts";

const VARIANTS = 10;

/** Several of each, so that no query is timed twice in a row. */
export type Terms = Record<"rare" | "common" | "veryCommon" | "phrase" | "cjk" | "prefix" | "sender", string[]>;

export type Row = Omit<FiledMail, "raw" | "date"> & {
  readonly account: string;
  readonly bodyToken: string;
  readonly second: number;
  readonly size: number;
  readonly from: string;
  readonly subject: string;
  /** Those of the chosen terms that it matches. */
  readonly terms: readonly string[];
  readonly links: readonly number[];
};

function parse(raw: Buffer): Promise<IndexedMessage> {
  return indexMessage({ bytes: raw, skeleton: false, size: raw.length, alwaysWhole: true });
}

function wordsIn({ list: _, ...searched }: SearchText): string {
  return Object.values(searched).map(spaced).join("|");
}

function spaced(text: string): string {
  return ` ${wordsOf(text).join(" ")} `;
}

/** Changes when letterd reads the sample otherwise, which outdates any kept store or reference. */
export async function parsingDigest(sample: readonly DatedMail[]): Promise<string> {
  const digest = createHash("sha256");
  for (const { raw } of sample) {
    const { search, facts, threadLinks, sortFrom, sortSubject } = await parse(raw);
    digest.update(JSON.stringify([search, facts.bodyToken, threadLinks, sortFrom, sortSubject]));
  }
  return digest.digest("hex").slice(0, 8);
}

/** Picks terms by the share of the sample that has them, so that any corpus will do. */
export async function chooseTerms(sample: readonly DatedMail[]): Promise<Terms> {
  const counts = new Map<string, number>();
  for (const { raw } of sample) {
    const indexed = await parse(raw);
    const text = wordsIn(indexed.search);
    const found = text.match(/(?<= )[a-z]{3,}(?= )/g) ?? [];
    const pairs = text.match(/(?<= )(?:[a-z]{3,} [a-z]{3,}|\p{sc=Han} \p{sc=Han})(?= )/gu) ?? [];
    for (const term of new Set([...found, ...pairs, indexed.facts.from?.email.toLowerCase() ?? ""]))
      counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  const nearest = (shape: RegExp, share: number): string[] =>
    [...counts]
      .filter(([term]) => shape.test(term))
      .map(([term, count]) => ({ term, distance: Math.abs(count / sample.length - share) }))
      .sort((a, b) => a.distance - b.distance)
      .slice(0, VARIANTS)
      .map(({ term }) => term);
  return {
    rare: nearest(/^[a-z]+$/, 0.0003),
    common: nearest(/^[a-z]+$/, 0.05),
    veryCommon: nearest(/^[a-z]+$/, 1),
    phrase: nearest(/^[a-z]+ [a-z]+$/, 0.02),
    prefix: nearest(/^[a-z]{7,}$/, 0.05).map((word) => `${word.slice(0, 4)}*`),
    cjk: nearest(/^\p{sc=Han}/u, 1),
    sender: nearest(/^[a-z]+@[a-z\d.]+$/, 0.005),
  };
}

/** In order of storing. */
export async function rowsOf(account: string, messages: Iterable<FiledMail>, chosen: Terms): Promise<Row[]> {
  const { sender, ...others } = chosen;
  const [words, senders] = [Object.values(others).flat(), sender.map((email) => [email, spaced(email)] as const)];
  const termsIn = (search: SearchText): string[] => {
    const [text, from] = [wordsIn(search), spaced(search.from)];
    return [
      ...words.filter((term) => text.includes(` ${term} `.replace("* ", ""))),
      ...senders.filter(([, phrase]) => from.includes(phrase)).map(([email]) => email),
    ];
  };
  const known = new Map<string, string[]>();
  const rows: Row[] = [];
  for (const { raw, date, folder, keywords } of messages) {
    const indexed = await parse(raw);
    // A corpus may repeat its texts.
    const textId = createHash("sha256").update(Object.values(indexed.search).join("|")).digest("base64");
    const terms = known.get(textId) ?? termsIn(indexed.search);
    known.set(textId, terms);
    rows.push({
      account,
      folder,
      keywords,
      bodyToken: indexed.facts.bodyToken,
      second: Math.floor(date.getTime() / 1000),
      size: raw.length,
      from: indexed.sortFrom,
      subject: indexed.sortSubject,
      links: indexed.threadLinks,
      terms,
    });
  }
  return rows;
}

/** Gives a function that names each row's thread, by union-find over the Message-IDs. */
export function threadsOf(rows: readonly Row[]): (row: Row) => number {
  const parents = new Map<number, number>();
  const root = (link: number): number => {
    let top = link;
    for (let above = parents.get(top); above !== undefined; above = parents.get(top)) top = above;
    if (top !== link) parents.set(link, top);
    return top;
  };
  for (const { links } of rows) {
    const tops = [...new Set(links.map(root))];
    const survivor = tops.pop() ?? 0;
    for (const top of tops) parents.set(top, survivor);
  }
  return ({ links }) => root(links[0] ?? 0);
}
