// One Gmail account. A message is stored once; a folder is a view of a label, and numbers its messages by itself.
import { EventEmitter } from "node:events";

const SYSTEM_FOLDERS = [
  ["INBOX", null, "\\Inbox"],
  ["[Gmail]/Trash", "\\Trash"],
  ["[Gmail]/Spam", "\\Junk"],
  ["[Gmail]/Starred", "\\Flagged"],
  ["[Gmail]/Sent Mail", "\\Sent", "\\Sent"],
  ["[Gmail]/Drafts", "\\Drafts", "\\Draft"],
  ["[Gmail]/Important", "\\Important", "\\Important"],
  ["[Gmail]/All Mail", "\\All"],
];

export class GmailAccount extends EventEmitter {
  folders = [];
  messages = new Set();
  modseq = 1;
  /** Bytes of mail handed out, and how many lock the account. */
  downloaded = 0;
  downloadLimit = Infinity;
  connectionLimit = 15;
  connections = 0;
  #lastFolderId = 0;
  // Above 2^63, and closer together than a double can tell apart.
  #lastMessageId = 2n ** 63n + 1000n;

  constructor() {
    super();
    for (const [path, attribute, label] of SYSTEM_FOLDERS) this.create(path, { attribute, label, isSystem: true });
  }

  /** `hidden` is the setting "Show in IMAP", turned off. */
  create(path, fields = {}) {
    if (this.find(path)) throw new Error("[ALREADYEXISTS] Duplicate folder name");
    this.folders.push({
      path,
      uidValidity: ++this.#lastFolderId,
      uidNext: 1,
      uids: new Map(),
      hidden: false,
      ...fields,
    });
  }

  find(path) {
    return this.folders.find((folder) => folder.path.toLowerCase() === path.toLowerCase());
  }

  special(attribute) {
    return this.folders.find((folder) => folder.attribute === attribute);
  }

  /** Neither this nor `delete` moves a message's MODSEQ. */
  rename(folder, path) {
    if (folder.isSystem || this.find(path)) throw new Error("[CANNOT] Cannot rename that folder");
    const old = folder.path;
    for (const each of this.folders)
      if (`${each.path}/`.startsWith(`${old}/`)) each.path = path + each.path.slice(old.length);
  }

  delete(folder) {
    if (folder.isSystem) throw new Error("[CANNOT] System folder cannot be deleted");
    this.folders.splice(this.folders.indexOf(folder), 1);
    for (const message of folder.uids.keys()) message.labels.delete(folder);
    folder.uids.clear();
  }

  /** A second upload of the same bytes only labels the first. */
  append(folder, raw, flags = [], date = new Date()) {
    const message = [...this.messages].find((other) => other.raw.equals(raw)) ?? {
      id: ++this.#lastMessageId,
      raw,
      date,
      flags: new Set(flags),
      labels: new Set(),
    };
    this.messages.add(message);
    this.copy(message, folder);
    return message;
  }

  /** A copy to Trash or Spam takes the message out of all other folders, and a copy from there brings it back. */
  copy(message, folder) {
    const isBin = ["\\Trash", "\\Junk"].includes(folder.attribute);
    message.bin = isBin ? folder : null;
    if (isBin) message.labels.clear();
    else if (folder.attribute === "\\Flagged") message.flags.add("\\Flagged");
    else if (folder.attribute !== "\\All") message.labels.add(folder);
    this.touch(message);
  }

  /** With Gmail's default settings: only Trash and Spam delete, a label is just removed, and All Mail keeps the mail. */
  expunge(message, folder) {
    if (message.bin === folder) this.messages.delete(message);
    message.labels.delete(folder);
    message.flags.delete("\\Deleted");
    this.touch(message);
  }

  /** X-GM-LABELS leaves out the label of the folder that is open. */
  labelsOf(message, open) {
    const labels = [...message.labels].filter((folder) => folder !== open).map(({ label, path }) => label ?? path);
    return message.flags.has("\\Flagged") ? [...labels, "\\Starred"] : labels;
  }

  touch(message) {
    message.modseq = ++this.modseq;
    for (const folder of this.folders) {
      if (!this.#shows(folder, message)) folder.uids.delete(message);
      else if (!folder.uids.has(message)) folder.uids.set(message, folder.uidNext++);
    }
    this.emit("change");
  }

  #shows(folder, message) {
    if (!this.messages.has(message)) return false;
    if (message.bin) return folder === message.bin;
    if (folder.attribute === "\\Flagged") return message.flags.has("\\Flagged");
    return folder.attribute === "\\All" || message.labels.has(folder);
  }
}
