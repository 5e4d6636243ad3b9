// Someone else's mail program. Each call has a connection of its own, so there is nothing to close and no stale view.
import { type FetchMessageObject, ImapFlow } from "imapflow";
import type { LabUser } from "./dovecot.ts";
import { renumberMaildirFolder } from "./renumber.ts";

export type ServerMessage = {
  readonly uid: number;
  readonly subject: string;
  /** Sorted, without `\Recent`. */
  readonly flags: string[];
  readonly raw?: Buffer;
};

/** A subject names every message in the folder that has exactly that subject; if none has, the call fails. */
export type OtherClient = {
  append(folder: string, raw: Buffer | string, flags?: string[], date?: Date): Promise<void>;
  addFlags(folder: string, subject: string, flags: string[]): Promise<void>;
  removeFlags(folder: string, subject: string, flags: string[]): Promise<void>;
  move(folder: string, subject: string, toFolder: string): Promise<void>;
  copy(folder: string, subject: string, toFolder: string): Promise<void>;
  /** Removes these messages alone, whatever else is marked deleted. */
  expunge(folder: string, subject: string): Promise<void>;
  markDeleted(folder: string, subject: string): Promise<void>;
  createFolder(folder: string): Promise<void>;
  renameFolder(folder: string, newName: string): Promise<void>;
  deleteFolder(folder: string): Promise<void>;
  count(folder: string): Promise<number>;
  /** The same mail under a new UIDVALIDITY, with every UID changed. */
  renumber(folder: string): Promise<void>;
  /** Every folder's messages in UID order, those marked deleted included. */
  contents(options?: { raw?: boolean }): Promise<Record<string, ServerMessage[]>>;
};

const BY_UID = { uid: true };

export function otherClient(
  server: { readonly imapPort: number },
  user: Omit<LabUser, "maildir"> & Partial<LabUser>,
): OtherClient {
  async function session<T>(work: (imap: ImapFlow) => Promise<T>): Promise<T> {
    const imap = new ImapFlow({
      host: "127.0.0.1",
      port: server.imapPort,
      secure: false,
      doSTARTTLS: false,
      auth: { user: user.username, pass: user.password },
      logger: false,
      disableAutoIdle: true,
    });
    // A lost connection also fails the command in flight, which is where a test sees it.
    imap.on("error", () => imap.close());
    try {
      await imap.connect();
      // Dovecot obeys these even when it hides them. Without them imapflow sends a bare EXPUNGE, which would also
      // remove mail that is only marked deleted.
      for (const name of ["UIDPLUS", "MOVE"]) imap.capabilities.set(name, true);
      return await work(imap);
    } finally {
      imap.close();
    }
  }

  async function change(what: string, work: (imap: ImapFlow) => Promise<unknown>): Promise<void> {
    if (!(await session(work))) throw new Error(`The server refused to change ${what}`);
  }

  function onMessages(
    folder: string,
    subject: string,
    work: (imap: ImapFlow, uids: number[]) => Promise<unknown>,
  ): Promise<void> {
    return change(`"${subject}" in ${folder}`, async (imap) => {
      const found = (await read(imap, folder, { readOnly: false })).filter((message) => message.subject === subject);
      if (found.length === 0) throw new Error(`${folder} holds no message with the subject "${subject}"`);
      const uids = found.map((message) => message.uid);
      return work(imap, uids);
    });
  }

  const addFlags: OtherClient["addFlags"] = (folder, subject, flags) =>
    onMessages(folder, subject, (imap, uids) => imap.messageFlagsAdd(uids, flags, BY_UID));

  return {
    append: (folder, raw, flags, date) => change(folder, (imap) => imap.append(folder, raw, flags, date)),
    addFlags,
    removeFlags: (folder, subject, flags) =>
      onMessages(folder, subject, (imap, uids) => imap.messageFlagsRemove(uids, flags, BY_UID)),
    move: (folder, subject, to) => onMessages(folder, subject, (imap, uids) => imap.messageMove(uids, to, BY_UID)),
    copy: (folder, subject, to) => onMessages(folder, subject, (imap, uids) => imap.messageCopy(uids, to, BY_UID)),
    expunge: (folder, subject) => onMessages(folder, subject, (imap, uids) => imap.messageDelete(uids, BY_UID)),
    markDeleted: (folder, subject) => addFlags(folder, subject, ["\\Deleted"]),
    createFolder: (folder) => change(folder, (imap) => imap.mailboxCreate(folder)),
    renameFolder: (folder, newName) => change(folder, (imap) => imap.mailboxRename(folder, newName)),
    deleteFolder: (folder) => change(folder, (imap) => imap.mailboxDelete(folder)),
    count: (folder) => session(async (imap) => (await imap.mailboxOpen(folder, { readOnly: true })).exists),
    async renumber(folder: string): Promise<void> {
      const { maildir } = user;
      if (!maildir) throw new Error("Only a Maildir folder can be renumbered");
      const open = (): Promise<bigint> =>
        session(async (imap) => (await imap.mailboxOpen(folder, { readOnly: true })).uidValidity);
      const before = await open();
      await renumberMaildirFolder(maildir, Number(before));
      if ((await open()) === before) throw new Error(`Dovecot kept the UIDVALIDITY of ${folder}`);
    },
    contents: (options) =>
      session(async (imap) => {
        const folders: Record<string, ServerMessage[]> = {};
        for (const { path, flags } of await imap.list()) {
          if (flags.has("\\Noselect") || flags.has("\\NonExistent")) continue;
          folders[path] = await read(imap, path, { readOnly: true, ...options });
        }
        return folders;
      }),
  };
}

async function read(
  imap: ImapFlow,
  folder: string,
  { readOnly, raw }: { readOnly: boolean; raw?: boolean },
): Promise<ServerMessage[]> {
  const { exists } = await imap.mailboxOpen(folder, { readOnly });
  if (exists === 0) return [];
  return (await imap.fetchAll("1:*", { uid: true, envelope: true, flags: true, source: raw })).map(serverMessage);
}

function serverMessage({ uid, envelope, flags, source }: FetchMessageObject): ServerMessage {
  return {
    uid,
    subject: envelope?.subject ?? "",
    flags: [...(flags ?? [])].filter((flag) => flag !== "\\Recent").sort(),
    ...(source && { raw: source }),
  };
}
