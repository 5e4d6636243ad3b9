import { createCipheriv, createHash } from "node:crypto";
import { type DatedMail, type MailAttachment, mail } from "./mail.ts";

type Random = () => number;
type Language = { readonly syllables: readonly string[]; readonly space: string; readonly stop: string };
type Thread = { readonly subject: string; readonly language: Language; readonly ids: string[] };

const spaced = (syllables: string): Language => ({ syllables: syllables.split(" "), space: " ", stop: "." });
const unspaced = (characters: string): Language => ({ syllables: [...characters], space: "", stop: "。" });

const ENGLISH = spaced("an ber con de ex for ga hil in jo ker lo ment nor o pre qui ro sta ter un ver wa ly");
const OTHER_LANGUAGES = [
  spaced("ab bü che dor ei fä ge heit ich kö lich mä nach ö rei schu ß ung wir zu"),
  spaced("à bé ça dé eau fê gné ière jou lè mé né oi pré que ré sé té vou"),
  spaced("ба ве го да ен жи зо ка ли мо не ор пр ра ст то ус хо че ый"),
  spaced("가 나 다 라 마 바 사 아 자 하 고 는 를 에 의 서 한 회 일 정"),
  unspaced("的一是在有人这中大为上个国我以要他时来用们生到作地于出就分对成会可主发年动同工"),
  unspaced("のにはをたがでてとしれさあいうかきくけこ会議日本語東京時間仕事メルデタ"),
];

const START = Date.UTC(2015, 0);
const OPEN_THREADS = 200;

/**
 * Invented mail, oldest first; the same seed gives the same bytes. Unlike a repeated corpus, its vocabulary keeps
 * growing. About 30% is not in the English-like language, 40% has HTML, 45% is replies and 4% has a small attachment.
 * Every thousandth message, starting with the 50th, has one of 1 to 8 MB.
 */
export function* syntheticCorpus(count: number, seed: number = 1): Generator<DatedMail> {
  const random = seededRandom(seed);
  const threads: Thread[] = [];
  let time = START;
  for (let index = 0; index < count; index++) {
    // Heaps' law: the number of distinct words grows about as the square root of the text.
    const vocabulary = 2000 * Math.sqrt(index + 1);
    const earlier = random() < 0.45 ? threads[zipf(random, threads.length)] : undefined;
    const language = earlier?.language ?? (random() < 0.7 ? ENGLISH : pick(random, OTHER_LANGUAGES));
    const phrase = (length: number): string =>
      Array.from({ length }, () => word(language, zipf(random, vocabulary))).join(language.space);
    const thread = earlier ?? { subject: phrase(between(random, 2, 8)), language, ids: [] };
    if (!earlier && threads.unshift(thread) > OPEN_THREADS) threads.pop();

    const paragraphs = Array.from({ length: 1 + zipf(random, 30) }, () =>
      Array.from({ length: between(random, 1, 7) }, () => phrase(between(random, 5, 14)) + language.stop).join("\n"),
    );
    const form = random();
    const messageId = `${index}.${seed}@synthetic.invalid`;
    time += between(random, 0, 600) * 1000;
    const date = new Date(time);
    const raw = mail({
      subject: earlier ? `Re: ${thread.subject}` : thread.subject,
      from: person(language, zipf(random, 50 + index / 10)),
      text: form < 0.9 ? `${paragraphs.join("\n\n")}\n` : undefined,
      html: form > 0.6 ? html(paragraphs) : undefined,
      messageId,
      inReplyTo: thread.ids.at(-1),
      references: thread.ids.slice(-10),
      date,
      attachments: attachments(random, index, phrase(1)),
    });
    thread.ids.push(messageId);
    yield { raw, date };
  }
}

/** Spells a rank in syllables, so that common words are short. */
function word({ syllables }: Language, rank: number): string {
  let spelled = "";
  for (let rest = rank + 1; rest > 0; rest = Math.floor((rest - 1) / syllables.length)) {
    spelled += syllables[(rest - 1) % syllables.length];
  }
  return spelled;
}

function person(language: Language, rank: number): string {
  return `${word(language, rank + 500)} <${word(ENGLISH, rank + 500)}@host${rank % 40}.example>`;
}

function html(paragraphs: readonly string[]): string {
  const rows = paragraphs.map((text) => `<tr><td style="padding:8px;color:#333"><p>${text}</p></td></tr>`);
  return `<html><head><style>p{margin:0}</style></head><body><table>\n${rows.join("\n")}\n</table></body></html>\n`;
}

function attachments(random: Random, index: number, name: string): MailAttachment[] {
  const large = index % 1000 === 49;
  if (!large && random() >= 0.04) return [];
  const size = large ? between(random, 1e6, 8e6) : between(random, 2000, 80_000);
  return [{ filename: `${name}.pdf`, contentType: "application/pdf", content: noise(random())(size) }];
}

/** A repeatable stream of bytes that, like a real PDF or photo, does not compress. */
function noise(seed: number): (size: number) => Buffer {
  const cipher = createCipheriv("aes-256-ctr", createHash("sha256").update(String(seed)).digest(), Buffer.alloc(16));
  return (size) => cipher.update(Buffer.alloc(size));
}

export function seededRandom(seed: number): Random {
  const more = noise(seed);
  let block = more(65_536);
  let offset = 0;
  return () => {
    if (offset === block.length) [block, offset] = [more(block.length), 0];
    offset += 4;
    return block.readUInt32LE(offset - 4) / 2 ** 32;
  };
}

/** A rank below `size`, with a chance proportional to 1 / (rank + 1). */
function zipf(random: Random, size: number): number {
  return Math.floor((size + 1) ** random()) - 1;
}

function between(random: Random, low: number, high: number): number {
  return low + Math.floor(random() * (high - low));
}

function pick<T>(random: Random, items: readonly T[]): T {
  return items[between(random, 0, items.length)] as T;
}
