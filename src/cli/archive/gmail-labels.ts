import { decodeWords } from "postal-mime";
import { type SystemLabel, systemLabels } from "./gmail-languages.ts";
import { foreignKeywords } from "./keywords.ts";
import { type ArchivedMessage, INBOX } from "./message.ts";

const FOLDERS: Partial<Record<SystemLabel, string>> = { inbox: INBOX, sent: "Sent", drafts: "Drafts" };
const KEYWORDS: Partial<Record<SystemLabel, string>> = {
  starred: "$flagged",
  drafts: "$draft",
  important: "important",
};
/** Takeout lists the keywords that IMAP clients set as labels with this prefix. */
const IMAP_PREFIX = "IMAP_";

/** Reads the value of Google Takeout's X-Gmail-Labels header. */
export function readGmailLabels(value: string): Pick<ArchivedMessage, "folders" | "keywords"> {
  const labels = splitLabels(decodeWords(value));
  const meanings = systemLabels(labels);
  // Older exports have no "Opened" label, so only "Unread" tells.
  const keywords = meanings.includes("unread") ? [] : ["$seen"];
  const folders: string[][] = [];
  const ownLabels: string[] = [];
  for (const [index, label] of labels.entries()) {
    const meaning = meanings[index];
    if (meaning === "category") keywords.push(label);
    else if (meaning) {
      if (FOLDERS[meaning]) folders.push([FOLDERS[meaning]]);
      if (KEYWORDS[meaning]) keywords.push(KEYWORDS[meaning]);
    } else if (label.startsWith(IMAP_PREFIX)) keywords.push(...foreignKeywords([label.slice(IMAP_PREFIX.length)]));
    else ownLabels.push(label);
  }
  // Gmail shows trash and spam under no other label. As tags, those labels are kept without showing it there.
  if (meanings.includes("trash") || meanings.includes("spam")) {
    return { folders: [[meanings.includes("trash") ? "Trash" : "Junk"]], keywords: [...keywords, ...ownLabels] };
  }
  folders.push(...ownLabels.map((label) => label.split("/").filter(Boolean)).filter((path) => path.length > 0));
  return { folders: folders.length > 0 ? folders : [["Archive"]], keywords };
}

/** Commas separate labels, except inside quotes, where a quote is doubled or follows a backslash. */
function splitLabels(list: string): string[] {
  const labels = [...list.matchAll(/"((?:[^"\\]|""|\\.)*)"(?=\s*(?:,|$))|[^,\s][^,]*/g)].map(([plain, quoted]) =>
    (quoted?.replace(/["\\](["\\])/g, "$1") ?? plain).trim().normalize("NFC"),
  );
  return [...new Set(labels)].filter(Boolean);
}
