import { collectorFor } from "../bytes.ts";

const SENDER = String.raw`(?:"[^"\n]*"\S*|\S+ at \S+|\S*)`;
const DAY = String.raw`(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +(?:\w{3} +\d\d?|\d\d? \w{3} \d{4})|\d{4}-\d\d-\d\d)`;
const DATED = String.raw`${SENDER}[ \t]+${DAY}[ T]+\d\d?:\d\d[^\n]{0,60}`;
/** Thunderbird writes "From " with nothing after it. */
const UNDATED = String.raw`(?:-|MAILER-DAEMON|\S+@\S+)? *\r?`;
const FIELD = "[!-9;-~]+:";

/** Not every writer quotes "From " in bodies, so a separator must have the form of RFC 4155 and precede a header. */
const SEPARATOR = new RegExp(String.raw`^From (?:${DATED}|${UNDATED})\n${FIELD}`);
const ANY_FROM_LINE = new RegExp(String.raw`^From [^\n]*\n${FIELD}`);
const THROUGH_SENDER = new RegExp(String.raw`^From ${SENDER}\s+`);
const LOOKAHEAD = 512;

/** What follows the sender, whose address may itself look like a date. */
export function stampOf(fromLine: string): string {
  return fromLine.replace(THROUGH_SENDER, "");
}

export function startsLikeMbox(text: string): boolean {
  return ANY_FROM_LINE.test(text);
}

/** Gives each entry with its From_ line, or null for one that is too large to hold. */
export async function* splitMbox(
  chunks: AsyncIterable<Buffer>,
  maxMessageBytes: number,
): AsyncGenerator<Buffer | null> {
  const entry = collectorFor(maxMessageBytes);
  let separator: RegExp | undefined;
  let pending: Buffer = Buffer.alloc(0);

  function* splitUpTo(end: number): Generator<Buffer | null> {
    const begins = (pattern: RegExp, at: number): boolean =>
      pattern.test(pending.toString("latin1", at, at + LOOKAHEAD));
    // A file that opens with an unusual From_ line has more of them.
    separator ??= begins(SEPARATOR, 0) ? SEPARATOR : ANY_FROM_LINE;
    let start = 0;
    for (let at = pending.indexOf("\nFrom "); at !== -1 && at < end; at = pending.indexOf("\nFrom ", at + 1)) {
      if (!begins(separator, at + 1)) continue;
      entry.add(pending.subarray(start, at + 1));
      yield entry.take();
      start = at + 1;
    }
    entry.add(pending.subarray(start, end));
    pending = pending.subarray(end);
  }

  for await (const chunk of chunks) {
    pending = Buffer.concat([pending, chunk]);
    if (pending.length > LOOKAHEAD) yield* splitUpTo(pending.length - LOOKAHEAD);
  }
  yield* splitUpTo(pending.length);
  yield entry.take();
}
