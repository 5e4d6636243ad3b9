const ENGLISH = { sent: "Sent", drafts: "Drafts", trash: "Trash", junk: "Junk", archive: "Archive" };
const FLAGS = { $seen: "\\Seen", $flagged: "\\Flagged", $answered: "\\Answered", $draft: "\\Draft" };

const swap = (record) => Object.fromEntries(Object.entries(record).map(([key, value]) => [value, key]));

/** Another client's view of an account, in words that fit every server: a folder is a role or a top-level name. */
export function serverView(other, { prefix = "", roles = ENGLISH } = {}) {
  const pathOf = (folder) => (folder === "inbox" ? "INBOX" : prefix + (roles[folder] ?? folder));
  const folderOf = (path) =>
    path === "INBOX" ? "inbox" : (swap(roles)[path.slice(prefix.length)] ?? path.slice(prefix.length));
  const flagOf = (keyword) => FLAGS[keyword] ?? keyword;

  /** `{folders, messages}`; for each subject its `folders`, one entry a copy, and the union of its `keywords`. */
  async function read() {
    const contents = await other.contents();
    const messages = {};
    for (const [path, copies] of Object.entries(contents)) {
      for (const { subject, flags } of copies.filter((copy) => !copy.flags.includes("\\Deleted"))) {
        const { folders = [], keywords = [] } = messages[subject] ?? {};
        const added = flags.map((flag) => swap(FLAGS)[flag] ?? flag.toLowerCase());
        messages[subject] = {
          folders: [...folders, folderOf(path)].sort(),
          keywords: [...new Set([...keywords, ...added])].sort(),
        };
      }
    }
    return { folders: Object.keys(contents).map(folderOf).sort(), messages };
  }

  return {
    read,
    append: (folder, raw, keywords = [], date = undefined) =>
      other.append(pathOf(folder), raw, keywords.map(flagOf), date),
    addKeyword: (folder, subject, keyword) => other.addFlags(pathOf(folder), subject, [flagOf(keyword)]),
    removeKeyword: (folder, subject, keyword) => other.removeFlags(pathOf(folder), subject, [flagOf(keyword)]),
    move: (folder, subject, to) => other.move(pathOf(folder), subject, pathOf(to)),
    copy: (folder, subject, to) => other.copy(pathOf(folder), subject, pathOf(to)),
    expunge: (folder, subject) => other.expunge(pathOf(folder), subject),
    createFolder: (folder) => other.createFolder(pathOf(folder)),
    renameFolder: (folder, name) => other.renameFolder(pathOf(folder), pathOf(name)),
    deleteFolder: (folder) => other.deleteFolder(pathOf(folder)),
    /** Null where the lab cannot do it to this server. */
    renumber: other.renumber ? (folder) => other.renumber(pathOf(folder)) : null,
  };
}

/** The daemon's state of an account, in the form of `read()`. */
export async function daemonView(account) {
  const mailboxes = (await account.mailboxes()).filter(({ holdsMail }) => holdsMail);
  const folderOf = Object.fromEntries(mailboxes.map(({ id, role, name }) => [id, role ?? name]));
  const messages = {};
  for (const { subject, mailboxIds, keywords } of await account.messages()) {
    if (subject in messages) throw new Error(`The daemon shows "${subject}" twice`);
    messages[subject] = { folders: mailboxIds.map((id) => folderOf[id]).sort(), keywords };
  }
  return { folders: Object.values(folderOf).sort(), messages };
}
