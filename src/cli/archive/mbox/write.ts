import { encodeAtom } from "../../../model/keyword-atoms.ts";
import { asBuffer, LF, toLf, withFinalNewline } from "../bytes.ts";
import { lettersOfKeywords } from "../keywords.ts";
import type { ArchivedMessage } from "../message.ts";
import { metadataOf } from "../metadata.ts";
import { STATUS, X_STATUS } from "../status-headers.ts";

export const OWN_SENDER = "letterd";
export const OWN_FIELD = "X-Letterd-Archive";

/** One mboxrd entry. The headers up to and including our own are additions, which reading removes. */
export function encodeMbox(message: ArchivedMessage): Buffer {
  const { raw, keywords, receivedAt } = message;
  const metadata = { ...metadataOf(message), ...(raw.at(-1) !== LF && { newlineAdded: true }) };
  const flags = lettersOfKeywords(X_STATUS, keywords);
  const tags = keywords.filter((keyword) => lettersOfKeywords([...STATUS, ...X_STATUS], [keyword]) === "");
  const lines = [
    `From ${OWN_SENDER} ${asctime(receivedAt ?? new Date(0))}`,
    `Status: ${lettersOfKeywords(STATUS, keywords)}O`,
    // Written even when empty, to stand ahead of a stale one in the message.
    `X-Status: ${flags}`,
    ...(tags.length > 0 ? [`X-Keywords: ${tags.map(encodeAtom).join(" ")}`] : []),
    `${OWN_FIELD}: ${asciiJson(metadata)}`,
  ];
  const text = toLf(withFinalNewline(asBuffer(raw))).toString("latin1");
  return Buffer.from(`${lines.join("\n")}\n${text.replace(/(?<=^|\n)>*From /g, ">$&")}\n`, "latin1");
}

function asctime(date: Date): string {
  const [weekday, day, month, year, time] = date.toUTCString().split(/,? /);
  return `${weekday} ${month} ${day?.replace(/^0/, " ")} ${time} ${year}`;
}

function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
