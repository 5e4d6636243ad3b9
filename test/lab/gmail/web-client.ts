// The user at Gmail's own pages, with the calls of `otherClient`. "Archive" is the mail that has no label.
import { decodeWords } from "postal-mime";

export const GMAIL_ROLES = {
  sent: "[Gmail]/Sent Mail",
  drafts: "[Gmail]/Drafts",
  trash: "[Gmail]/Trash",
  junk: "[Gmail]/Spam",
  archive: "[Gmail]/All Mail",
};

const subjectOf = ({ raw }) => decodeWords(/^Subject: (.*)/m.exec(raw.toString())?.[1] ?? "");

export function gmailWebClient(account) {
  const folderAt = (path) => {
    const folder = account.find(path);
    if (!folder) throw new Error(`There is no label ${path}`);
    return folder;
  };
  const isMailbox = ({ attribute }) => !["\\Flagged", "\\Important"].includes(attribute);
  const messagesIn = (folder) =>
    [...folder.uids.keys()].filter(({ labels }) => folder.attribute !== "\\All" || ![...labels].some(isMailbox));
  const onMessages = (act) => async (path, subject, argument) => {
    const found = messagesIn(folderAt(path)).filter((message) => subjectOf(message) === subject);
    if (found.length === 0) throw new Error(`${path} holds no message with the subject "${subject}"`);
    for (const message of found) act(message, folderAt(path), argument);
  };
  const onFlags = (change) =>
    onMessages((message, _, flags) => {
      for (const flag of flags) message.flags[change](flag);
      account.touch(message);
    });

  return {
    append: async (path, raw, flags, date) => void account.append(folderAt(path), Buffer.from(raw), flags, date),
    addFlags: onFlags("add"),
    removeFlags: onFlags("delete"),
    copy: onMessages((message, _, to) => account.copy(message, folderAt(to))),
    move: onMessages((message, folder, to) => {
      account.copy(message, folderAt(to));
      account.expunge(message, folder);
    }),
    /** Takes the label off or, if it is the last, deletes the message for good. */
    expunge: onMessages((message, folder) => {
      if (message.labels.size <= 1) account.messages.delete(message);
      account.expunge(message, folder);
    }),
    createFolder: async (path) => account.create(path),
    renameFolder: async (path, to) => account.rename(folderAt(path), to),
    deleteFolder: async (path) => account.delete(folderAt(path)),
    contents: async () =>
      Object.fromEntries(
        account.folders
          .filter(isMailbox)
          .map((folder) => [
            folder.path,
            messagesIn(folder).map((message) => ({ subject: subjectOf(message), flags: [...message.flags].sort() })),
          ]),
      ),
  };
}
