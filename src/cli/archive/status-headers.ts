import { readGmailLabels } from "./gmail-labels.ts";
import { fieldPattern, headerBlock, readFields } from "./headers.ts";
import { foreignKeywords, keywordsOfBits, keywordsOfLetters, type Marks, sortedKeywords } from "./keywords.ts";

export const STATUS: Marks<string> = [["R", "$seen"]];
export const X_STATUS: Marks<string> = [
  ["A", "$answered"],
  ["F", "$flagged"],
  ["T", "$draft"],
];

/** Thunderbird's nsMsgMessageFlags. */
const MOZILLA_STATUS: Marks<number> = [
  [0x1, "$seen"],
  [0x2, "$answered"],
  [0x4, "$flagged"],
  [0x1000, "$forwarded"],
];
const MOZILLA_EXPUNGED = 0x8;
const MOZILLA_IMAP_DELETED = 0x200000;

const STATUS_FIELDS = fieldPattern("status|x-status|x-keywords|x-mozilla-(?:status2?|keys)|x-gmail-labels");

/** Ticket systems send words such as "Status: RESOLVED", which are not flags. */
const FLAG_LETTERS = /^[ROAFTDNU\s]*$/;

type Status = { readonly folders: string[][] | null; readonly keywords: string[]; readonly deleted: boolean };

/** The state that mail programs keep in a stored message's headers. */
export function readStatus(raw: Buffer): Status {
  const block = headerBlock(raw);
  const fields = readFields(block, STATUS_FIELDS);
  const value = (name: string): string => fields.get(name) ?? "";
  // Takeout and Thunderbird put their headers on top, so any others date from before they had the message.
  const keeper = [...fields.keys()].find((name) => name === "x-gmail-labels" || name === "x-mozilla-status");
  // getmail writes a header of the same name in capitals, with another syntax.
  if (keeper === "x-gmail-labels" && !/^X-getmail-/m.test(block)) {
    const { folders, keywords } = readGmailLabels(value(keeper));
    return { folders, keywords: sortedKeywords(keywords), deleted: false };
  }
  if (keeper === "x-mozilla-status") {
    const bits = Number.parseInt(value("x-mozilla-status"), 16) | Number.parseInt(value("x-mozilla-status2"), 16);
    const tags = foreignKeywords(value("x-mozilla-keys").split(/\s+/));
    return {
      folders: null,
      keywords: sortedKeywords([...keywordsOfBits(MOZILLA_STATUS, bits), ...tags]),
      deleted: (bits & (MOZILLA_EXPUNGED | MOZILLA_IMAP_DELETED)) !== 0,
    };
  }
  const letters = [value("status"), value("x-status")].filter((text) => FLAG_LETTERS.test(text)).join("");
  const keywords = [
    ...keywordsOfLetters([...STATUS, ...X_STATUS], letters),
    ...foreignKeywords(value("x-keywords").split(value("x-keywords").includes(",") ? /\s*,\s*/ : /\s+/)),
  ];
  return { folders: null, keywords: sortedKeywords(keywords), deleted: letters.includes("D") };
}

/** These headers change as mail is read and filed. Without them, a message is the same in every copy of its mbox. */
export function withoutStatus(raw: Buffer): Buffer {
  const block = headerBlock(raw);
  const kept = block.replace(STATUS_FIELDS, (field: string, name: string, value: string) =>
    /^(?:x-)?status$/i.test(name) && !FLAG_LETTERS.test(value) ? field : "",
  );
  return kept.length === block.length ? raw : Buffer.concat([Buffer.from(kept, "latin1"), raw.subarray(block.length)]);
}
