import { type DatedMail, mail } from "../../test/lab/mail.ts";
import type { Settings } from "../job.ts";
import type { FiledMail } from "./load.ts";

export const LONG_THREAD_FOLDER = "Thread";

/** At 100,000 messages: a thread of 5,000, a second account of 20, and the corpus in the rest. */
export function benchMail({ messages, corpus }: Settings): Record<"main" | "side", Iterable<FiledMail>> {
  const [threadLength, sideLength] = [Math.ceil(messages / 20), 20];
  return {
    main: {
      *[Symbol.iterator](): Generator<FiledMail> {
        yield* generated(threadLength, LONG_THREAD_FOLDER, (index) => `thread-${Math.max(index - 1, 0)}@bench.invalid`);
        let index = 0;
        for (const message of corpus(messages - threadLength - sideLength)) yield filed(message, index++);
      },
    },
    side: generated(sideLength, "Inbox", () => undefined),
  };
}

/** Someone who files their mail: a small inbox, a huge archive, a large folder and 500 small ones. */
function filed(message: DatedMail, index: number): FiledMail {
  const every = (step: number, offset: number): boolean => index % step === offset;
  const folder =
    (every(500, 3) && "Inbox") ||
    (every(100, 13) && "Trash") ||
    (every(20, 5) && "Work") ||
    (every(20, 6) && `Folder${Math.floor(index / 20) % 500}`) ||
    "Archive";
  const keywords = [!every(10, 3) && "$seen", every(50, 0) && "$flagged", every(250, 9) && `tag${(index - 9) % 2500}`];
  return { ...message, folder, keywords: keywords.filter((keyword) => keyword !== false) };
}

function generated(count: number, folder: string, parentOf: (index: number) => string | undefined): FiledMail[] {
  return Array.from({ length: count }, (_, index) => {
    const date = new Date(Date.UTC(2000, 0) + index * 60_000);
    const messageId = `${folder.toLowerCase()}-${index}@bench.invalid`;
    const from = `Member ${index % 40} <member${index % 40}@bench.invalid>`;
    const raw = mail({
      subject: "Minutes",
      text: `Item ${index}\n`,
      from,
      messageId,
      inReplyTo: parentOf(index),
      date,
    });
    return { raw, date, folder, keywords: ["$seen"] };
  });
}
